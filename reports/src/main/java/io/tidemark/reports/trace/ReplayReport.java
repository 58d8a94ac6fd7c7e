package io.tidemark.reports.trace;

import static io.tidemark.core.EventTime.NO_TIME;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.advisor.Obstacles;
import io.tidemark.advisor.cause.Diagnosis;
import io.tidemark.core.StrategyProvider;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.reports.page.Page;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.table.Table;
import io.tidemark.simulator.Outcome;
import io.tidemark.simulator.Prediction;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Engine.Feature;
import io.tidemark.simulator.fidelity.Fidelity;
import io.tidemark.simulator.fidelity.StrategyFidelity;
import io.tidemark.simulator.tradeoff.LateAgainstLag;
import io.tidemark.strategies.Strategies;
import io.tidemark.traces.Trace;
import io.tidemark.traces.source.RecordOrder;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What {@code replay} says. With windows, the engines' figures come before the strategies'. */
public final class ReplayReport extends TraceReport {
  private static final int PARTITIONS_PRINTED = 20;
  private static final int PARTITIONS_ON_PAGE = 200;
  private static final String TERMS =
      "Extra late and missed late are the verdicts that differ from per-record's. A wrongly late"
          + " record was within maxLateness and judged late all the same. Lag is per-record's"
          + " watermark minus the strategy's, at each batch end.";

  private final Outcome reference;
  private final Fidelity fidelity;
  private final List<Prediction> engines;
  private final List<? extends StrategyProvider> plugins;
  private final Optional<AdaptiveReport> adaptive;
  private final Optional<EngineReport> lead;
  private final Optional<LossTables> losses;
  private final Optional<Gate> gate;

  /** The run whose merged watermark is shown. */
  private final Outcome merged;

  /**
   * Takes the figures of one trace.
   *
   * @param reference the replay that the strategies were compared with
   * @param engines all with the same windows
   * @param plugins those of the strategies that are not built in
   */
  public ReplayReport(
      Trace trace,
      Diagnosis diagnosis,
      Outcome reference,
      Fidelity fidelity,
      List<Prediction> engines,
      List<? extends StrategyProvider> plugins,
      Optional<LateAgainstLag> adaptive,
      Optional<LossTables> losses,
      Optional<Gate> gate) {
    super("replay", trace, diagnosis);
    this.reference = reference;
    this.fidelity = fidelity;
    this.engines = engines;
    this.plugins = plugins;
    this.adaptive = adaptive.map(found -> new AdaptiveReport(found, reference.job().config()));
    merged = engines.isEmpty() ? reference : engines.get(0).live();
    lead = Optional.of(new EngineReport(trace, engines)).filter(any -> merged.job().drops());
    this.losses = losses;
    this.gate = gate;
  }

  /** Returns whether it meets the share, if one was given. */
  public boolean passes() {
    return gate.map(Gate::passes).orElse(true);
  }

  @Override
  public List<String> warnings() {
    List<String> warnings = super.warnings();
    if (trace.options().order() == RecordOrder.ARRIVAL && !partitioned()) {
      warnings.add(
          "--order arrival changed nothing: it merges partitions, and keeps each one's own order."
              + " Add --partition-column.");
    }
    engines.stream()
        .flatMap(each -> Obstacles.unknownOrder(trace, diagnosis, each.live().job()).stream())
        .findFirst()
        .ifPresent(why -> warnings.add("The live job may lose more than this. " + why));
    if (engines.stream()
            .anyMatch(
                each ->
                    each.live().job().engine().has(Feature.IDLE_TIMEOUT)
                        && each.catchUp().lost() > each.live().lost())
        && trace.order() == RecordOrder.FILE
        && Obstacles.hidesOrder(trace, diagnosis)) {
      warnings.add(
          "The partitions are read one after another, so the live job may lose as much as one that catches up. Name an --arrival-column.");
    }
    if (engines.size() > 1
        && engines.size() < Engine.values().length
        && merged.job().windows() != null) {
      warnings.add("Kafka Streams is left out, since its joins are not modelled.");
    }
    lead.flatMap(EngineReport::uncounted).ifPresent(warnings::add);
    return warnings;
  }

  @Override
  void printFigures(PrintWriter out) {
    gate.map(Gate::verdict).ifPresent(out::println);
    out.println(Text.oneLine(trace.name()) + ": " + describe());
    lead.ifPresent(part -> part.print(out));
    if (showsStrategies()) {
      lead.ifPresent(part -> out.printf("%n%s%n", strategiesAt()));
      answer().forEach(out::println);
      out.println();
      ReplayTables.fidelity(fidelity).print(out);
    }
    adaptive.ifPresent(part -> part.print(out));
    if (partitioned()) {
      out.println();
      out.print(merge());
      print(partitions(PARTITIONS_PRINTED), out);
    }
  }

  @Override
  void fillFigures(ObjectNode json) {
    gate.ifPresent(part -> part.fill(json));
    json.put("records", fidelity.records())
        .put("untimed", fidelity.untimed())
        .put("future", fidelity.future())
        .put("outOfOrder", fidelity.outOfOrder())
        .put("maxDisorderMillis", fidelity.maxDisorderMillis());
    ArrayNode strategies = json.putArray("strategies");
    for (StrategyFidelity strategy : fidelity.strategies()) {
      ObjectNode figures = MAPPER.valueToTree(strategy);
      strategies.add(figures);
      if (plugins.stream().anyMatch(plugin -> plugin.name().equals(strategy.name()))) {
        figures.put("plugin", true).put("approximate", false);
      }
    }
    adaptive.stream()
        .flatMap(part -> part.found().points().stream())
        .filter(point -> plugins.stream().anyMatch(plugin -> plugin.name().equals(point.name())))
        .forEach(
            point ->
                strategies
                    .addObject()
                    .put("name", point.name())
                    .put("late", point.late())
                    .put("plugin", true)
                    .put("approximate", true));
    adaptive.ifPresent(part -> part.fill(json));
    WatermarkConfig config = reference.job().config();
    json.put("maxLatenessMillis", config.maxLatenessUnits())
        .put("minAdvanceMillis", config.minAdvanceUnits());
    config.maxFutureSkew().ifPresent(skew -> json.put("maxFutureSkewMillis", skew.toMillis()));
    json.put("batchSize", reference.job().batchSize())
        .put("order", trace.order().name().toLowerCase(Locale.ROOT));
    if (lead.isEmpty()) {
      engines.forEach(run -> json.put("idleTimeoutMillis", run.live().job().idleTimeoutMillis()));
    } else if (engines.size() == 1) {
      EngineJson.fill(json.putObject("engine"), engines.get(0), trace);
    } else {
      engines.forEach(run -> EngineJson.fill(json.withArray("engines").addObject(), run, trace));
    }
    for (int id = 0; id < trace.partitionNames().size(); id++) {
      ObjectNode partition =
          json.withArray("partitions").addObject().put("name", trace.partitionNames().get(id));
      partition.setAll(MAPPER.<ObjectNode>valueToTree(fidelity.partitions().get(id)));
      partition
          .put("heldBackMillis", merged.heldBack().get(id).millis())
          .put("heldBackRecords", merged.heldBack().get(id).records());
    }
  }

  @Override
  Page page() {
    List<Section> sections = new ArrayList<>(lead.map(EngineReport::sections).orElse(List.of()));
    losses.filter(any -> lead.isPresent()).ifPresent(lost -> sections.add(1, lost.section()));
    adaptive.map(AdaptiveReport::section).ifPresent(sections::add);
    if (showsStrategies()) {
      addStrategies(sections);
    }
    if (partitioned()) {
      sections.add(
          new Section("partitions", "Partitions")
              .say(merge())
              .show(partitions(PARTITIONS_ON_PAGE)));
    }
    List<String> answer = new ArrayList<>(lead.map(EngineReport::answer).orElseGet(this::answer));
    adaptive.map(AdaptiveReport::answer).ifPresent(answer::addAll);
    gate.ifPresent(part -> answer.add(0, part.verdict()));
    return page("Replay of " + trace.name(), describe(), answer, List.of(), sections);
  }

  private void addStrategies(List<Section> sections) {
    Section watermarks =
        new Section("watermarks", lead.isEmpty() ? "Watermarks" : "The strategies' watermarks")
            .say(
                "A strategy's watermark moves when a batch ends."
                    + (partitioned()
                        ? " Each line is the least over the partitions, and starts once all have a"
                            + " watermark; none goes idle here. A record is late against its own partition's."
                        : "")
                    + " A long trace is thinned evenly to about 2,000 records and as many late ones.");
    new TimelineCharts(trace, reference.timeline(), fidelity)
        .figures()
        .forEach(chart -> watermarks.show(Optional.of(chart)));
    sections.add(watermarks);
    sections.add(
        new Section("fidelity", "Fidelity")
            .say(
                (lead.isEmpty() ? "" : strategiesAt() + " " + String.join(" ", answer()) + " ")
                    + TERMS)
            .show(ReplayTables.fidelity(fidelity)));
  }

  /** Whoever asks about an engine has no use for them, unless some are their own. */
  private boolean showsStrategies() {
    return lead.isEmpty() || plugins.stream().anyMatch(plugin -> !plugin.isApproximate());
  }

  private Table partitions(int most) {
    return ReplayTables.partitions(trace, fidelity, merged.heldBack(), merges(), most);
  }

  /** Whether the watermark waits for anything. */
  private boolean merges() {
    return merged.job().engine().has(Feature.IDLE_TIMEOUT) || trace.hasSeveralInputs();
  }

  private boolean byArrival() {
    return trace.order() == RecordOrder.ARRIVAL;
  }

  private String describe() {
    String idleness =
        engines.isEmpty()
            ? ""
            : ", idle after " + Durations.exact(merged.job().idleTimeoutMillis());
    return lead.map(EngineReport::describe).orElse(settings() + idleness)
        + (byArrival() ? "; in order of arrival" : "");
  }

  private String settings() {
    return EngineWords.manager(reference.job().config())
        + ", batches of "
        + Text.count(reference.job().batchSize());
  }

  private String strategiesAt() {
    return "Tidemark's strategies, at " + settings() + ":";
  }

  private boolean partitioned() {
    return !trace.partitionNames().isEmpty();
  }

  private List<String> answer() {
    long records = fidelity.records();
    List<String> lines = new ArrayList<>();
    lines.add(
        "Late under per-record: %s of %s records."
            .formatted(
                Text.part(fidelity.strategy(Strategies.PER_RECORD).late(), records),
                Text.count(records)));
    lines.add(
        "Out of order: %s, by at most %s. Without a time: %s."
                .formatted(
                    Text.part(fidelity.outOfOrder(), records),
                    Durations.both(fidelity.maxDisorderMillis()),
                    Text.count(fidelity.untimed()))
            + (reference.job().config().maxFutureSkew().isPresent()
                ? " Set aside as future: " + Text.count(fidelity.future()) + "."
                : ""));
    List<String> faithful =
        fidelity.strategies().stream()
            .filter(strategy -> strategy.extraLate() + strategy.missedLate() == 0)
            .map(StrategyFidelity::name)
            .filter(name -> !name.equals(Strategies.PER_RECORD))
            .toList();
    lines.add(
        "Same verdicts as per-record: "
            + (faithful.isEmpty() ? "none" : Text.list(faithful))
            + ".");
    plugins.stream()
        .filter(plugin -> !plugin.isApproximate() && !faithful.contains(plugin.name()))
        .map(this::differs)
        .forEach(lines::add);
    return lines;
  }

  private String differs(StrategyProvider plugin) {
    StrategyFidelity found = fidelity.strategy(plugin.name());
    return "The plug-in '%s' differs from per-record in %s. If it follows another rule, let its isApproximate() say so."
        .formatted(plugin.name(), Text.count(found.extraLate() + found.missedLate(), "verdict"));
  }

  private String merge() {
    String whose = engines.isEmpty() ? "" : "In " + merged.job().engine().title() + " ";
    if (!merges()) {
      return whose + "no partition waits for another.";
    }
    int worst = ReplayTables.byHoldingBack(merged.heldBack()).get(0);

    return "%s Partition '%s' held it back longest, for %s of %s time."
        .formatted(
            merged.watermark() == NO_TIME
                ? "There is no merged watermark yet."
                : (whose.isEmpty() ? "The" : whose + "the")
                    + " merged watermark ends at "
                    + Text.instant(merged.watermark())
                    + ".",
            Text.oneLine(trace.partitionNames().get(worst)),
            Durations.rough((double) merged.heldBack().get(worst).millis()),
            trace.hasArrivals() ? "arrival" : "event");
  }
}
