package io.tidemark.reports.trace;

import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.table.Table;
import io.tidemark.reports.table.Text;
import io.tidemark.reports.trace.TracePage.Section;
import io.tidemark.workloads.replay.EngineOutcome;
import io.tidemark.workloads.window.Windows;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The part of a replay's report that leads when there are windows: one engine's, or several. */
record EngineReport(
    TraceSource source,
    ReplaySettings settings,
    Windows windows,
    List<EngineOutcome> outcomes,
    long records) {
  private static final int OPEN_PRINTED = 5;
  private static final int OPEN_ON_PAGE = 40;

  String describe() {
    return EngineWords.windows(windows)
        + (isOne() ? "; " + setUp(outcomes.get(0)) : "")
        + settings.describeOrder();
  }

  List<String> answer() {
    List<String> lines =
        new ArrayList<>(
            isOne()
                ? EngineWords.answer(outcomes.get(0), source, records)
                : List.of(EngineWords.compared(outcomes, records)));
    ClockWords.standIn(source).ifPresent(lines::add);
    return lines;
  }

  void print(PrintWriter out) {
    answer().forEach(out::println);
    if (isOne()) {
      for (Table table : openTables(OPEN_PRINTED)) {
        out.println();
        out.println(table.title() + ":");
        table.print(out);
      }
      return;
    }
    out.println();
    EngineTables.figures(outcomes).print(out);
    for (EngineOutcome outcome : outcomes) {
      out.println();
      out.println(setUp(outcome) + ".");
      outcome.windows().ifPresent(counts -> out.println(EngineWords.stillOpen(counts, source)));
    }
  }

  List<Section> sections() {
    List<Figure> figures =
        Stream.concat(
                outcomes.stream().map(outcome -> EngineCharts.lag(outcome, source)),
                Stream.of(EngineCharts.delay(outcomes)))
            .flatMap(Optional::stream)
            .toList();
    List<Table> open = openTables(OPEN_ON_PAGE / outcomes.size());
    List<Section> sections = new ArrayList<>();
    sections.add(
        new Section(
            "Loss and delay",
            (isOne() ? "" : String.join(". ", outcomes.stream().map(this::setUp).toList()) + ". ")
                + "A dropped record is in no window's result, and a partly dropped one misses some"
                + " of its hopping windows. A window's delay runs from its end to the moment at"
                + " which it closes. Each key's window counts on its own.",
            List.of(),
            List.of(),
            List.of(EngineTables.figures(outcomes))));
    if (!figures.isEmpty()) {
      sections.add(
          new Section(
              "Lag and drops over time",
              "A long trace is thinned evenly to about 2,000 records and as many drops.",
              List.of(),
              figures,
              List.of()));
    }
    if (!open.isEmpty()) {
      sections.add(
          new Section(
              "Open windows",
              "The end of the file is not the end of the stream, so these have no final result yet.",
              List.of(),
              List.of(),
              open));
    }
    return sections;
  }

  List<String> warnings() {
    return Stream.concat(ClockWords.standstill(source, outcomes).stream(), uncounted().stream())
        .toList();
  }

  private Optional<String> uncounted() {
    List<String> uncounted =
        outcomes.stream()
            .filter(outcome -> outcome.windows().isEmpty())
            .map(outcome -> outcome.settings().engine().title())
            .toList();
    return uncounted.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "In "
                + Text.list(uncounted)
                + " more windows were open at once than can be counted, so only the drops are"
                + " given. If a silent partition keeps them open, add --idle-timeout.");
  }

  private boolean isOne() {
    return outcomes.size() == 1;
  }

  private String setUp(EngineOutcome outcome) {
    return outcome.settings().engine().title()
        + " with "
        + EngineWords.settings(outcome.settings(), settings);
  }

  private List<Table> openTables(int most) {
    return outcomes.stream()
        .flatMap(
            outcome ->
                outcome.windows().filter(counts -> counts.open() > 0).stream()
                    .map(c -> EngineTables.open(outcome.settings().engine(), c, source, most)))
        .toList();
  }
}
