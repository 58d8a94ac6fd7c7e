package io.tidemark.reports.trace;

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
import io.tidemark.reports.table.Columns;
import io.tidemark.reports.table.Table;
import io.tidemark.simulator.Outcome;
import io.tidemark.simulator.Prediction;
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
public final class ReplayReport extends CommandReport {
  private static final String TERMS =
      "Extra late and missed late are the verdicts that differ from per-record's. A wrongly late"
          + " record was within maxLateness and judged late all the same. Lag is per-record's"
          + " watermark minus the strategy's, at each batch end.";

  private final Trace trace;
  private final Outcome reference;
  private final Fidelity fidelity;
  private final List<Prediction> engines;
  private final List<? extends StrategyProvider> plugins;
  private final Optional<AdaptiveReport> adaptive;
  private final Optional<EngineReport> lead;
  private final List<Table> losses;
  private final Optional<Gate> gate;
  private final PartitionReport partitions;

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
      List<Table> losses,
      Optional<Gate> gate) {
    super("replay", 2, trace, diagnosis);
    this.trace = trace;
    this.reference = reference;
    this.fidelity = fidelity;
    this.engines = engines;
    this.plugins = plugins;
    this.adaptive = adaptive.map(found -> new AdaptiveReport(found, reference.job().config()));
    merged = engines.isEmpty() ? reference : engines.get(0).live();
    lead = Optional.of(new EngineReport(trace, engines)).filter(any -> merged.job().drops());
    partitions = new PartitionReport(trace, fidelity, merged, !engines.isEmpty());
    this.losses = losses;
    this.gate = gate;
    warn(diagnosis);
  }

  /** Returns whether it meets the share, if one was given. */
  public boolean passes() {
    return gate.map(Gate::passes).orElse(true);
  }

  private void warn(Diagnosis diagnosis) {
    if (trace.options().order() == RecordOrder.ARRIVAL && !partitioned()) {
      warnings.add(
          "--order arrival changed nothing: it merges partitions, and keeps each one's own order. Add --partition-column.");
    }
    engines.stream()
        .flatMap(each -> Obstacles.unknownOrder(diagnosis, each.live().job()).stream())
        .findFirst()
        .ifPresent(why -> warnings.add("The live job may lose more than this. " + why.message()));
    boolean losesInABacklog =
        engines.stream()
            .filter(each -> each.live().job().engine().has(Feature.IDLE_TIMEOUT))
            .anyMatch(each -> each.catchUp().lost() > each.live().lost());
    if (losesInABacklog && trace.order() == RecordOrder.FILE && diagnosis.hidesOrder()) {
      warnings.add(
          "The partitions are read one after another, so the live job may lose as much as one that catches up. Name an --arrival-column.");
    }
    lead.ifPresent(part -> part.warn(warnings));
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
      strategies().print(out);
    }
    adaptive.ifPresent(part -> part.print(out));
    if (partitioned()) {
      out.println();
      partitions.print(out);
    }
  }

  @Override
  void fill(ObjectNode json) {
    gate.ifPresent(part -> part.fill(json));
    json.put("records", fidelity.records())
        .put("skippedRows", trace.skippedRows())
        .put("untimed", fidelity.untimed())
        .put("future", fidelity.future())
        .put("outOfOrder", fidelity.outOfOrder())
        .put("maxDisorderMillis", fidelity.maxDisorderMillis());
    fillStrategies(json.putArray("strategies"));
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
    partitions.fill(json);
  }

  @Override
  Page page() {
    List<Section> sections = new ArrayList<>(lead.map(EngineReport::sections).orElse(List.of()));
    lead.ifPresent(part -> sections.add(1, LossTables.section(losses)));
    adaptive.map(AdaptiveReport::section).ifPresent(sections::add);
    if (showsStrategies()) {
      addStrategies(sections);
    }
    if (partitioned()) {
      sections.add(partitions.section());
    }
    List<String> answer = new ArrayList<>(lead.map(EngineReport::answer).orElseGet(this::answer));
    adaptive.map(AdaptiveReport::answer).ifPresent(answer::addAll);
    gate.ifPresent(part -> answer.add(0, part.verdict()));
    return page("Replay of " + trace.name(), describe(), answer, List.of(), sections);
  }

  private void addStrategies(List<Section> sections) {
    String least =
        " Each line is the least over the partitions, and starts once all have a watermark; none goes idle here. A record is late against its own partition's.";
    String thinned =
        " A long trace is thinned evenly to about 2,000 records and as many late ones.";
    sections.add(
        new Section("watermarks", lead.isEmpty() ? "Watermarks" : "The strategies' watermarks")
            .say(
                "A strategy's watermark moves when a batch ends."
                    + (partitioned() ? least : "")
                    + thinned)
            .show(TimeCharts.strategies(trace, reference.timeline(), fidelity)));
    String figures = lead.isEmpty() ? "" : strategiesAt() + " " + String.join(" ", answer()) + " ";
    sections.add(new Section("fidelity", "Fidelity").say(figures + TERMS).show(strategies()));
  }

  /** Whoever asks about an engine has no use for them, unless some are their own. */
  private boolean showsStrategies() {
    return lead.isEmpty() || plugins.stream().anyMatch(plugin -> !plugin.isApproximate());
  }

  private String describe() {
    String idleness =
        engines.isEmpty()
            ? ""
            : ", idle after " + Durations.exact(merged.job().idleTimeoutMillis());
    return lead.map(EngineReport::describe).orElse(settings() + idleness)
        + (trace.order() == RecordOrder.ARRIVAL ? "; in order of arrival" : "");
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
    for (StrategyProvider plugin : plugins) {
      if (!plugin.isApproximate() && !faithful.contains(plugin.name())) {
        StrategyFidelity found = fidelity.strategy(plugin.name());
        lines.add(
            "The plug-in '%s' differs from per-record in %s. If it follows another rule, let its isApproximate() say so."
                .formatted(
                    plugin.name(), Text.count(found.extraLate() + found.missedLate(), "verdict")));
      }
    }
    return lines;
  }

  private void fillStrategies(ArrayNode json) {
    List<String> own = plugins.stream().map(StrategyProvider::name).toList();
    for (StrategyFidelity strategy : fidelity.strategies()) {
      ObjectNode figures = MAPPER.valueToTree(strategy);
      json.add(
          own.contains(strategy.name())
              ? figures.put("plugin", true).put("approximate", false)
              : figures);
    }
    for (var point : adaptive.map(part -> part.found().points()).orElse(List.of())) {
      if (own.contains(point.name())) {
        ObjectNode figures = json.addObject().put("name", point.name()).put("late", point.late());
        figures.put("plugin", true).put("approximate", true);
      }
    }
  }

  private Table strategies() {
    return new Columns<StrategyFidelity>()
        .text("strategy", StrategyFidelity::name)
        .count("late", StrategyFidelity::late)
        .count("extra late", StrategyFidelity::extraLate)
        .count("missed late", StrategyFidelity::missedLate)
        .count("wrongly late", StrategyFidelity::wronglyLate)
        .count("updates", StrategyFidelity::updates)
        .text("lag mean, ms", row -> Text.number(row.lagMeanMillis()))
        .count("lag p99, ms", StrategyFidelity::lagP99Millis)
        .count("lag max, ms", StrategyFidelity::lagMaxMillis)
        .table("fidelity", "Each strategy against per-record", fidelity.strategies().stream());
  }
}
