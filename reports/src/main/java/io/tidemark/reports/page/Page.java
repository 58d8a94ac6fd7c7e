package io.tidemark.reports.page;

import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.table.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * All that a report says, before it is drawn.
 *
 * @param answer sentences, of which the first is the conclusion
 * @param summary the table under the answer, which the terminal shows too
 */
record Page(
    String title,
    String subtitle,
    List<String> answer,
    List<String> warnings,
    Table summary,
    List<Section> sections) {

  // Not any full stop, which a plug-in's name may hold.
  private static final String AFTER_CONCLUSION = "(?<=" + Answer.CONCLUSION + "\\.) ";

  Page {
    sections = sections.stream().filter(section -> !section.isEmpty()).toList();
  }

  /** The page of a run whose flame graphs are in the folder. */
  static Page of(Results results, Path folder) {
    if (results.plainJmh()) {
      return JmhPage.of(results);
    }
    PeerLead lead = new PeerLead(results);
    Answer answer = new Answer(results, lead);
    return new Page(
        "Tidemark: which watermark strategy?",
        RunSections.subtitle(results),
        answer.sentences(),
        Warnings.of(results),
        answer.table(),
        List.of(
            lead.section(),
            CostSections.cost(results),
            SpeedUpSection.of(results),
            FidelitySections.verdicts(results),
            FidelitySections.lag(results),
            FreshnessSection.of(results),
            PluginSection.of(results),
            CostSections.conditions(results),
            LossesSection.of(results),
            ScalingSections.mergers(results),
            ScalingSections.pipeline(results),
            ScalingSections.hardware(results),
            OverheadSections.allocation(results),
            OverheadSections.operations(results),
            NoiseSection.of(results),
            CheckSections.hypotheses(results),
            CheckSections.concurrency(results),
            RunSections.flameGraphs(results, folder),
            RunSections.environment(results)));
  }

  /** The answer with its first sentence apart, which is set large and must fit a phone's screen. */
  List<String> paragraphs() {
    return Stream.concat(
            Stream.of(answer.get(0).split(AFTER_CONCLUSION, 2)), answer.stream().skip(1))
        .toList();
  }

  boolean hasSummary() {
    return !summary.rows().isEmpty();
  }

  List<Figure> allFigures() {
    return sections.stream().flatMap(section -> section.figures.stream()).toList();
  }

  List<Table> allTables() {
    return Stream.concat(
            Stream.of(summary).filter(table -> hasSummary()),
            sections.stream().flatMap(s -> Stream.concat(s.tables.stream(), s.details.stream())))
        .toList();
  }
}
