package io.tidemark.reports.bench;

import io.tidemark.core.text.Text;
import io.tidemark.reports.page.Page;
import io.tidemark.reports.results.ResultFiles;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.table.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;

/** Turns results into a page, charts and tables. */
public final class Report {
  /** The kind of {@code OutputFolder} that holds a results.json and its report. */
  public static final String KIND = "bench";

  static final String INTERVALS =
      "Brackets and bars are 95% confidence intervals, with forks as the samples.";

  private Report() {}

  /**
   * Reads the results.json in the folder, writes index.html, charts/ and tables/ beside it, and
   * prints the answer with a short table.
   *
   * @param folder a folder that is being staged, which also holds any flame graphs
   */
  public static void write(Path folder, PrintWriter out) throws IOException {
    write(ResultFiles.read(folder), folder, out);
  }

  /** As {@link #write(Path, PrintWriter)}, for results that have been read. */
  public static void write(Results results, Path folder, PrintWriter out) throws IOException {
    Page page = results.plainJmh() ? JmhPage.of(results) : page(results, folder);
    page.save(folder);
    page.answer().stream().limit(2).map(Text::oneLine).forEach(out::println);
    for (Table table : page.summary()) {
      out.println();
      out.println(Text.oneLine(table.title()));
      table.print(out);
    }
    page.warnings().forEach(warning -> out.println("warning: " + Text.oneLine(warning)));
    out.flush();
  }

  /** The folder holds any flame graphs. */
  static Page page(Results results, Path folder) {
    PeerLead lead = new PeerLead(results);
    Answer answer = new Answer(results, lead);
    return new Page(
        "Tidemark: which watermark strategy?",
        RunSections.subtitle(results),
        List.of(),
        answer.sentences(),
        List.of(),
        Warnings.of(results),
        List.of(answer.table()),
        INTERVALS,
        List.of(
            lead.section(),
            CostSections.cost(results),
            SpeedUpSection.of(results),
            FidelitySections.verdicts(results),
            FidelitySections.lag(results),
            TradeoffSection.of(results),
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

  /** Returns the run's ratios as one line of JSON. Safe from any thread. */
  public static String ratiosAsJson(Results results) {
    return SpeedUpJson.of(results);
  }
}
