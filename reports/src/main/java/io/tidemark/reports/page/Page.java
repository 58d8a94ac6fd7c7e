package io.tidemark.reports.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import io.tidemark.advisor.cause.Finding;
import io.tidemark.core.text.Text;
import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.table.Table;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * All that a report says, before it is drawn. Every value stays text in the page.
 *
 * @param findings stand before the answer
 * @param answer paragraphs, of which the first is the headline
 * @param lead charts right under the answer
 * @param summary tables under those
 * @param key how to read the figures; may be empty
 * @param sections an empty one is left out
 */
public record Page(
    String title,
    String subtitle,
    List<Finding> findings,
    List<String> answer,
    List<Figure> lead,
    List<String> warnings,
    List<Table> summary,
    String key,
    List<Section> sections) {

  // A value that the template names and the page lacks is an error.
  private static final Mustache.Compiler COMPILER =
      Mustache.compiler().emptyStringIsFalse(true).withLoader(Page::open);

  /** Leaves out what is empty. */
  public Page {
    title = Text.withoutControls(title);
    summary = summary.stream().filter(table -> !table.rows().isEmpty()).toList();
    sections = sections.stream().filter(section -> !section.isEmpty()).toList();
  }

  /** Writes index.html into the folder, with charts/ and tables/ beside it. */
  public void save(Path folder) throws IOException {
    try (Reader template = open("page")) {
      Files.writeString(folder.resolve("index.html"), COMPILER.compile(template).execute(this));
    }
    for (Figure figure : allFigures()) {
      figure.save(folder.resolve("charts"));
    }
    for (Table table : allTables()) {
      table.save(folder.resolve("tables"));
    }
  }

  /** Returns every chart. */
  public List<Figure> allFigures() {
    return Stream.concat(lead.stream(), allSections().flatMap(s -> s.figures.stream())).toList();
  }

  /** Returns every table, the folded ones too. */
  public List<Table> allTables() {
    Stream<List<Table>> inSections = allSections().flatMap(s -> Stream.of(s.tables, s.details));
    return Stream.concat(Stream.of(summary), inSections).flatMap(List::stream).toList();
  }

  private Stream<Section> allSections() {
    return sections.stream().flatMap(top -> Stream.concat(Stream.of(top), top.parts.stream()));
  }

  private static Reader open(String name) {
    String file = name.contains(".") ? name : name + ".mustache";
    return new InputStreamReader(
        Objects.requireNonNull(Page.class.getResourceAsStream(file), file), UTF_8);
  }
}
