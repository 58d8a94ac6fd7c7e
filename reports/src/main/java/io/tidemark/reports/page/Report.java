package io.tidemark.reports.page;

import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.html.Templates;
import io.tidemark.reports.results.ResultFiles;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.table.Table;
import io.tidemark.reports.table.Text;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;

/** Turns results into a page, charts and tables. */
public final class Report {
  /** The kind of {@code OutputFolder} that holds a results.json and its report. */
  public static final String KIND = "bench";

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

  /** The same, for results that have been read. */
  public static void write(Results results, Path folder, PrintWriter out) throws IOException {
    Page page = Page.of(results, folder);
    Files.writeString(folder.resolve("index.html"), Templates.render("report", page));
    for (Figure figure : page.allFigures()) {
      figure.save(folder.resolve("charts"));
    }
    for (Table table : page.allTables()) {
      table.save(folder.resolve("tables"));
    }

    out.println(Text.oneLine(page.answer().get(0)));
    if (page.hasSummary()) {
      out.println();
      out.println(Text.oneLine(page.summary().title()));
      page.summary().print(out);
    }
    page.warnings().forEach(warning -> out.println("warning: " + Text.oneLine(warning)));
    out.flush();
  }

  /** Returns the run's ratios as one line of JSON. Safe from any thread. */
  public static String ratiosAsJson(Results results) {
    return SpeedUpJson.of(results);
  }
}
