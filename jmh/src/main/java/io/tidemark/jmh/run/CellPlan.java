package io.tidemark.jmh.run;

import static io.tidemark.jmh.results.Names.BATCH_COST;
import static io.tidemark.jmh.results.Names.PIPELINE;
import static io.tidemark.strategies.Strategies.EXACT;
import static io.tidemark.strategies.Strategies.PER_RECORD;

import io.tidemark.jmh.batch.Streams;
import io.tidemark.jmh.results.Defaults;
import io.tidemark.jmh.subject.Subjects;
import io.tidemark.simulator.workload.Workload;
import io.tidemark.simulator.workload.Workloads;
import io.tidemark.strategies.Strategies;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The cells of a run. Those that will be compared stand together, and so run at about one time. */
final class CellPlan {
  static final List<Integer> ALL_SIZES = List.of(1, 10, 100, 1000, 10_000, 100_000);
  static final List<Double> ALL_RATES = List.of(0.0, 0.001, 0.01, 0.1, 0.5);
  static final int DEFAULT_SIZE = Integer.parseInt(Defaults.BATCH_SIZE);
  static final double DEFAULT_RATE = Double.parseDouble(Defaults.LATE_RATE);

  private static final List<Double> HEADLINE_RATES = List.of(0.0, 0.01, 0.1);
  private static final List<Workload> LIKE_RECORDINGS =
      List.of(Workload.SENDERS, Workload.SENSOR, Workload.EVEN);
  private static final List<String> CONTENDERS =
      List.of(PER_RECORD, EXACT, Subjects.FLINK, Subjects.JET);
  private static final List<String> MERGERS = List.of("buffered", "tournament", "flink", "jet");

  private final Set<PlannedCell> cells = new LinkedHashSet<>();

  /** Subjects that are timed on a batch wherever the reference is. */
  private final List<String> guests;

  private final List<String> plugins;

  private CellPlan(BenchRequest request) {
    plugins = request.plugins().names();
    boolean thorough = request.profile() == Profile.FULL || isChosen(request);
    guests = new ArrayList<>(Strategies.adaptiveNames());
    guests.removeIf(
        name ->
            !request.strategies().contains(name)
                && !(thorough && name.equals(Strategies.ADAPTIVE)));
    guests.addAll(plugins);
  }

  static List<PlannedCell> of(BenchRequest request) {
    CellPlan grid = new CellPlan(request);
    PlannedCell base = baseCell(request);
    if (isChosen(request)) {
      if (request.workloads().isEmpty()) {
        grid.chosen(base, request.sizes(), request.rates());
      }
      for (String workload : request.workloads()) {
        // As in a recording, its own delays say what is late.
        boolean drifts = Workloads.drifting().contains(workload);
        List<Double> rates = drifts ? List.of(0.0) : request.rates();
        grid.chosen(base.with("workload", workload), request.sizes(), rates);
      }
    } else {
      grid.sizes(base, request.profile());
      if (request.recording() == null) {
        grid.generated(base, request.profile());
      }
    }
    List<String> only = request.strategies();
    return grid.cells.stream()
        .filter(cell -> only.isEmpty() || only.contains(cell.param("strategy", "")))
        .toList();
  }

  /** Returns the default cell of {@code BatchCostBenchmark}, still without its strategy. */
  static PlannedCell baseCell(BenchRequest request) {
    Recording recording = request.recording();
    Map<String, String> chosen = new TreeMap<>();
    chosen.put("seed", String.valueOf(request.seed()));
    chosen.put("sampleEvery", String.valueOf(request.variants().sampleEvery()));
    chosen.put("epoch", String.valueOf(request.variants().epochMillis()));
    chosen.put("threshold", String.valueOf(request.variants().thresholdMillis()));
    Defaults.dropUsual(BATCH_COST, chosen);
    chosen.putAll(Defaults.PARAMS);
    PlannedCell cell = new PlannedCell(BATCH_COST, chosen, "avgt", 1);
    return recording == null
        ? cell
        : cell.with("lateRate", 0)
            .with("workload", Streams.TRACE)
            .with("minAdvance", recording.minAdvanceMillis())
            .with("maxLateness", recording.maxLatenessMillis());
  }

  /** Returns whether the report's opening rests on the cell, or the user asked for its setting. */
  static boolean isHeadline(BenchRequest request, PlannedCell cell) {
    return isChosen(request)
        || (cell.benchmark().equals(BATCH_COST)
            && cell.param("batchSize", "").equals(String.valueOf(DEFAULT_SIZE)));
  }

  private static boolean isChosen(BenchRequest request) {
    return !request.sizes().isEmpty()
        || !request.rates().isEmpty()
        || !request.workloads().isEmpty();
  }

  private void chosen(PlannedCell base, List<Integer> sizes, List<Double> rates) {
    for (int size : sizes.isEmpty() ? List.of(DEFAULT_SIZE) : sizes) {
      PlannedCell sized = base.with("batchSize", size);
      if (rates.isEmpty()) {
        add(sized, Subjects.names());
      }
      rates.forEach(rate -> add(sized.with("lateRate", text(rate)), Subjects.names()));
    }
  }

  private void sizes(PlannedCell base, Profile profile) {
    List<Integer> sizes =
        switch (profile) {
          case SMOKE, FLAME -> List.of(DEFAULT_SIZE);
          case QUICK -> List.of(10, 100, 1000, 10_000);
          case FULL -> ALL_SIZES;
        };
    for (int size : sizes) {
      add(base.with("batchSize", size), Subjects.names());
      if (size == DEFAULT_SIZE) {
        add(base, Strategies.adaptiveNames());
      }
      if (size == DEFAULT_SIZE && profile == Profile.FULL) {
        Stream<String> withKernel = Strategies.names().stream().filter(n -> !n.equals(PER_RECORD));
        add(base.with("kernel", "scalar"), withKernel.toList());
      }
    }
  }

  private void generated(PlannedCell base, Profile profile) {
    switch (profile) {
      case FLAME -> {}
      case SMOKE -> mergers(List.of("buffered", "tournament"), List.of(16), List.of("round-robin"));
      case QUICK -> {
        HEADLINE_RATES.forEach(rate -> add(base.with("lateRate", text(rate)), Subjects.names()));
        PlannedCell senders = base.with("workload", Workload.SENDERS.label());
        add(senders, CONTENDERS);
        add(tight(senders, Workload.SENDERS), CONTENDERS);
        mergers(MERGERS, List.of(16, 1024), List.of("round-robin"));
      }
      case FULL -> {
        batchAxes(base);
        otherBenchmarks();
      }
    }
  }

  private void batchAxes(PlannedCell base) {
    for (double rate : ALL_RATES) {
      PlannedCell cell = base.with("lateRate", text(rate));
      add(cell, Subjects.names());
      if (HEADLINE_RATES.contains(rate)) {
        add(cell.with("kernel", "scalar"), List.of(EXACT));
      }
    }
    for (Workload workload : Workload.values()) {
      add(base.with("workload", workload.label()), Subjects.judges());
    }
    add(base.with("workload", Workload.BACKFILL.label()).with("kernel", "scalar"), List.of(EXACT));
    // As on the recordings at the default bound: W moves often, and nothing is late.
    PlannedCell noneLate = base.with("workload", Workload.SENDERS.label()).with("lateRate", "0");
    add(noneLate, CONTENDERS);
    add(noneLate.with("kernel", "scalar"), List.of(EXACT));
    for (Workload workload : LIKE_RECORDINGS) {
      PlannedCell usual = base.with("workload", workload.label());
      PlannedCell tight = tight(usual, workload);
      for (PlannedCell cell : List.of(usual, tight, tight.with("minAdvance", 0))) {
        add(cell, CONTENDERS);
        add(cell.with("kernel", "scalar"), List.of(EXACT));
      }
    }
    // Where exact's lead is least: no dense stretches, and a short batch or objects to read.
    for (Workload workload : List.of(Workload.SENDERS, Workload.EVEN)) {
      PlannedCell cell = base.with("workload", workload.label());
      add(cell.with("batchSize", 100), CONTENDERS);
      add(cell.with("form", "objects"), CONTENDERS);
    }
    add(base.with("form", "objects"), Subjects.judges());
    PlannedCell buffer = base.with("form", "buffer");
    add(buffer, CONTENDERS);
    add(buffer.with("nullRate", "0.05"), CONTENDERS);
    add(buffer.with("timeUnit", "us"), CONTENDERS);
    add(buffer.with("timeUnit", "ns"), CONTENDERS);
    add(base.with("minAdvance", 0), Subjects.judges());
    add(base.sampled(), Subjects.judges());
  }

  private static PlannedCell tight(PlannedCell cell, Workload workload) {
    return cell.with("maxLateness", workload.tightBound().toMillis());
  }

  private void otherBenchmarks() {
    for (String sharing : List.of("alone", "shared", "adjacent")) {
      PlannedCell cell = PlannedCell.of("ContentionBenchmark").with("sharing", sharing);
      add(cell.onThreads(sharing.equals("alone") ? 1 : 2), List.of(PER_RECORD, "batch-max", EXACT));
    }
    for (int size : List.of(1000, 100_000, 4_000_000)) {
      for (String passes : List.of("one", "two")) {
        cells.add(PlannedCell.of("PassesBenchmark").with("batchSize", size).with("passes", passes));
      }
    }
    mergers(
        MERGERS, List.of(2, 16, 128, 1024, 16_384), List.of("round-robin", "random", "stalled"));
    for (int work : List.of(0, 1, 100, 200)) {
      add(
          PlannedCell.of(PIPELINE).with("workMicros", work),
          List.of(PER_RECORD, "batch-max", "sampled", EXACT));
    }
  }

  private void mergers(List<String> mergers, List<Integer> inputCounts, List<String> orders) {
    for (String order : orders) {
      for (int inputs : inputCounts) {
        PlannedCell cell =
            PlannedCell.of("MergeBenchmark").with("inputs", inputs).with("order", order);
        mergers.forEach(merger -> cells.add(cell.with("merger", merger)));
      }
    }
  }

  private void add(PlannedCell cell, List<String> strategies) {
    strategies.forEach(strategy -> cells.add(cell.with("strategy", strategy)));
    // A plug-in need not know of other units.
    if (strategies.contains(PER_RECORD) && cell.param("timeUnit", "").isEmpty()) {
      add(cell, cell.benchmark().equals(BATCH_COST) ? guests : plugins);
    }
  }

  private static String text(double rate) {
    return BigDecimal.valueOf(rate).stripTrailingZeros().toPlainString();
  }
}
