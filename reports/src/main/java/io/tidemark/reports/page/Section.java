package io.tidemark.reports.page;

import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One heading of the page and what stands under it. What has no data is left out. */
final class Section {
  /** A link to a file beside the page. */
  record Link(String text, String address) {}

  final String id;
  final String heading;
  final List<String> paragraphs = new ArrayList<>();
  final List<Link> links = new ArrayList<>();
  final List<Figure> figures = new ArrayList<>();
  final List<Table> tables = new ArrayList<>();

  /** Tables that the reader opens with a click. */
  final List<Table> details = new ArrayList<>();

  Section(String id, String heading) {
    this.id = id;
    this.heading = heading;
  }

  Section say(String paragraph) {
    paragraphs.add(paragraph);
    return this;
  }

  Section show(Optional<Figure> figure) {
    figure.ifPresent(figures::add);
    return this;
  }

  Section show(Table table) {
    return add(tables, table);
  }

  Section fold(Table table) {
    return add(details, table);
  }

  /** Says the paragraph first, and only if the section has something to show. */
  Section introduce(String paragraph) {
    if (!isEmpty()) {
      paragraphs.add(0, paragraph);
    }
    return this;
  }

  boolean isEmpty() {
    return Stream.of(paragraphs, links, figures, tables, details).allMatch(List::isEmpty);
  }

  private Section add(List<Table> list, Table table) {
    if (!table.rows().isEmpty()) {
      list.add(table);
    }
    return this;
  }
}
