package io.tidemark.reports.trace;

import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.html.Templates;
import io.tidemark.reports.table.Table;
import io.tidemark.workloads.diagnose.Cause;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The page of replay and advise: the causes and the answer first, then sections. Public for the
 * template's sake.
 *
 * @param answer the first sentence is the headline
 */
public record TracePage(
    String title,
    String subtitle,
    List<String> answer,
    List<String> warnings,
    List<Section> sections,
    List<String> notes,
    List<Cause> causes) {

  /** A heading with its text, and whichever of code, charts and tables it has. */
  public record Section(
      String heading, String text, List<String> code, List<Figure> figures, List<Table> tables) {}

  void save(Path folder, String jsonName, String json) throws IOException {
    for (Section section : sections) {
      for (Figure figure : section.figures) {
        figure.save(folder.resolve("charts"));
      }
      for (Table table : section.tables) {
        table.save(folder.resolve("tables"));
      }
    }
    Files.writeString(folder.resolve(jsonName), json + "\n");
    Files.writeString(folder.resolve("index.html"), Templates.render("trace", this));
  }
}
