package io.tidemark.reports.page;

import io.tidemark.core.text.Text;
import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A heading with its text, and whichever of links, code, charts and tables it is given. */
public final class Section {
  record Link(String text, String address) {}

  final String id;
  final String heading;
  final List<String> paragraphs = new ArrayList<>();
  final List<Link> links = new ArrayList<>();
  final List<String> code = new ArrayList<>();
  final List<Figure> figures = new ArrayList<>();
  final List<Table> tables = new ArrayList<>();
  final List<Table> details = new ArrayList<>();
  final List<Section> parts = new ArrayList<>();

  /** Starts an empty section, which one thread fills. The id is its anchor in the page. */
  public Section(String id, String heading) {
    this.id = id;
    this.heading = heading;
  }

  /** Adds a paragraph. */
  public Section say(String paragraph) {
    paragraphs.add(Text.withoutControls(paragraph));
    return this;
  }

  /** Adds a first paragraph, unless there is nothing to introduce. */
  public Section introduce(String paragraph) {
    if (!isEmpty()) {
      paragraphs.add(0, paragraph);
    }
    return this;
  }

  /** Adds a link. */
  public Section link(String text, String address) {
    links.add(new Link(text, address));
    return this;
  }

  /** Adds a block of code. */
  public Section quote(String listing) {
    code.add(listing);
    return this;
  }

  /** Adds a chart, if one could be drawn. */
  public Section show(Optional<Figure> figure) {
    figure.ifPresent(figures::add);
    return this;
  }

  /** Adds charts. */
  public Section show(List<Figure> charts) {
    figures.addAll(charts);
    return this;
  }

  /** Adds a table, unless it has no rows. */
  public Section show(Table table) {
    return add(tables, table);
  }

  /** The same, folded until the reader opens it. */
  public Section fold(Table table) {
    return add(details, table);
  }

  /** Adds whole sections, each folded under its heading. Their own parts are not shown. */
  public Section fold(Section... folded) {
    Stream.of(folded).filter(part -> !part.isEmpty()).forEach(parts::add);
    return this;
  }

  /** Returns its text. */
  public List<String> paragraphs() {
    return List.copyOf(paragraphs);
  }

  /** Returns whether nothing was added. */
  public boolean isEmpty() {
    return Stream.of(paragraphs, links, code, figures, tables, details, parts)
        .allMatch(List::isEmpty);
  }

  private Section add(List<Table> list, Table table) {
    if (!table.rows().isEmpty()) {
      list.add(table);
    }
    return this;
  }
}
