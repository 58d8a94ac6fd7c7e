package io.tidemark.reports.bench;

import io.tidemark.core.text.Text;
import io.tidemark.reports.page.Page;
import io.tidemark.reports.page.Section;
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
    page.answer().stream().limit(3).map(Text::oneLine).forEach(out::println);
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
    Answer answer = new Answer(results);
    return new Page(
        "Tidemark: which watermark strategy?",
        RunSections.subtitle(results),
        List.of(),
        answer.sentences(),
        CostSections.contenders(results),
        Warnings.of(results),
        List.of(answer.table()),
        INTERVALS,
        List.of(
            CostSections.shortcuts(results)
                .fold(
                    CostSections.peers(results),
                    SpeedUpSection.of(results),
                    CostSections.details(results),
                    CostSections.conditions(results),
                    OverheadSections.allocation(results),
                    OverheadSections.operations(results)),
            FidelitySections.verdicts(results)
                .fold(FidelitySections.bySize(results), FidelitySections.lag(results)),
            TradeoffSection.of(results),
            CheckSections.concurrency(results),
            new Section("beyond", "What do merging, threads and a pipeline cost?")
                .fold(
                    ScalingSections.mergers(results),
                    ScalingSections.pipeline(results),
                    ScalingSections.hardware(results)),
            new Section("run", "What does the run show, and how was it made?")
                .fold(
                    CheckSections.hypotheses(results),
                    NoiseSection.of(results),
                    RunSections.flameGraphs(results, folder),
                    RunSections.environment(results))));
  }

  /** Returns the run's ratios as one line of JSON. Safe from any thread. */
  public static String ratiosAsJson(Results results) {
    return SpeedUpJson.of(results);
  }
}
