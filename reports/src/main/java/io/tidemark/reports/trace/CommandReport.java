package io.tidemark.reports.trace;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.advisor.cause.Diagnosis;
import io.tidemark.advisor.cause.Finding;
import io.tidemark.core.text.Text;
import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.page.Page;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.table.Table;
import io.tidemark.traces.Trace;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a command says, in each form that it hands out. It belongs to one thread. */
public abstract class CommandReport {
  static final ObjectMapper MAPPER = new ObjectMapper();

  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  private final String command;
  private final int formatVersion;
  private final List<String> notes = new ArrayList<>();
  final List<Finding> findings = new ArrayList<>();
  final List<String> warnings = new ArrayList<>();

  CommandReport(String command, int formatVersion) {
    this.command = command;
    this.formatVersion = formatVersion;
  }

  /** A report on a trace starts with what its reading found. */
  CommandReport(String command, int formatVersion, Trace trace, Diagnosis diagnosis) {
    this(command, formatVersion);
    findings.addAll(diagnosis.findings());
    notes.addAll(trace.notes());
    warnings.addAll(trace.warnings());
    if (trace.timed() == 0) {
      warnings.add("No record has an event time; check --time-column.");
    } else if (100 * trace.untimed() > trace.size()) {
      warnings.add(
          "%s of %s records have no event time and are never late; the first is on line %s. Check whether the field is renamed or empty there."
              .formatted(
                  Text.part(trace.untimed(), trace.size()),
                  Text.count(trace.size()),
                  trace.firstUntimedLine()));
    }
    if (trace.timed() > 0 && diagnosis.isShuffled()) {
      warnings.add(
          "The rows are in no order of time. They must be in the order of their arrival; if the export is sorted by something else, sort it again.");
    }
  }

  abstract void printFigures(PrintWriter out);

  abstract void fill(ObjectNode json);

  abstract Page page();

  /** Returns the causes that {@link #print} leads with. */
  public List<Finding> leadingFindings() {
    return findings;
  }

  /** Returns what the reader assumed and skipped. */
  public final List<String> notes() {
    return notes;
  }

  /** Prints it for a terminal. */
  public final void print(PrintWriter out) {
    leadingFindings()
        .forEach(finding -> out.printf("%s: %s%n%n", finding.code().label(), finding.message()));
    printFigures(out);
  }

  /** Returns it as one line of JSON, whose keys are a contract. */
  public final String json() {
    ObjectNode json = MAPPER.createObjectNode().put("formatVersion", formatVersion);
    fill(json);

    ArrayNode list = json.putArray("findings");
    for (Finding finding : findings) {
      list.addObject()
          .put("code", finding.code().label())
          .put("message", finding.message())
          .put("line", finding.line() > 0 ? Long.valueOf(finding.line()) : null)
          .put("column", finding.column())
          .put("partition", finding.partition())
          .removeNulls();
    }
    warnings().forEach(json.putArray("warnings")::add);
    // Jackson escapes only those below the space.
    return CONTROL
        .matcher(json.toString())
        .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0)));
  }

  /** Writes index.html, its charts and tables, and the JSON into an empty folder. */
  public final void save(Path folder) throws IOException {
    page().save(folder);
    Files.writeString(folder.resolve(command + ".json"), json() + "\n");
  }

  final Page page(
      String title,
      String subtitle,
      List<String> answer,
      List<Figure> lead,
      List<Section> sections) {
    Section reading = new Section("reading", "How the file was read");
    notes.forEach(reading::say);
    List<Section> all = Stream.concat(sections.stream(), Stream.of(reading)).toList();
    return new Page(
        title, subtitle, leadingFindings(), answer, lead, warnings(), List.of(), "", all);
  }

  /** Returns the reasons to doubt the figures, a line each. */
  public final List<String> warnings() {
    return warnings;
  }

  static void print(Table table, PrintWriter out) {
    out.println();
    out.println(table.title() + ":");
    table.print(out);
  }
}
