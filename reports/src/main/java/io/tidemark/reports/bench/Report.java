package io.tidemark.reports.bench;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.RunResult.FlameGraph;
import io.tidemark.reports.page.Page;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.stats.Interval;
import io.tidemark.reports.table.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns results into a page, charts and tables. */
public final class Report {
  /** The kind of output folder that holds a results.json and its report. */
  public static final String KIND = "bench";

  static final String INTERVALS =
      "Brackets and bars are 95% confidence intervals, with forks as the samples.";

  private static final int JSON_VERSION = 1;

  private Report() {}

  /**
   * Writes index.html, charts/ and tables/, and prints the answer with a short table.
   *
   * @param folder a folder that is being staged, which also holds any flame graphs
   */
  public static void write(Results results, Path folder, PrintWriter out) throws IOException {
    Page page = results.plainJmh() ? JmhFamily.page(results) : page(results, folder);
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
        subtitle(results),
        List.of(),
        answer.sentences(),
        CostSections.contenders(results),
        Answer.warnings(results),
        List.of(answer.table()),
        INTERVALS,
        List.of(
            CostSections.shortcuts(results)
                .fold(
                    CostSections.peers(results),
                    CostSections.speedUps(results),
                    CostSections.details(results),
                    CostSections.allocation(results),
                    CostSections.operations(results)),
            FidelitySections.verdicts(results)
                .fold(FidelitySections.bySize(results), FidelitySections.lag(results)),
            FidelitySections.policies(results),
            CheckSections.concurrency(results),
            new Section("beyond", "What do merging, threads and a pipeline cost?")
                .fold(
                    ScalingSections.mergers(results),
                    ScalingSections.pipeline(results),
                    ScalingSections.hardware(results)),
            new Section("run", "What does the run show, and how was it made?")
                .fold(
                    CheckSections.hypotheses(results),
                    CheckSections.noise(results),
                    flameGraphs(results, folder),
                    environment(results))));
  }

  /**
   * Returns the run's ratios as one line of JSON, whose keys are a contract, listed in
   * docs/reports.md. Safe from any thread.
   */
  public static String ratiosAsJson(Results results) {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("formatVersion", JSON_VERSION);
    ArrayNode ratios = json.putArray("ratios");
    for (SpeedUp speedUp : SpeedUp.allOf(results)) {
      Cell subject = speedUp.subject();
      Interval ratio = speedUp.ratio().interval();
      ObjectNode entry = ratios.addObject();
      entry.put("subject", nameOf(subject, speedUp.rival()));
      entry.put("over", nameOf(speedUp.rival(), subject));
      subject.setting().forEach(entry.putObject("params")::put);
      entry.put("value", ratio.value());
      entry.put("low", ratio.known() ? Double.valueOf(ratio.low()) : null);
      entry.put("high", ratio.known() ? Double.valueOf(ratio.high()) : null);
      entry.put("benchmark", subject.benchmark());
      entry.put("mode", subject.mode()).put("threads", subject.threads());
      entry.put("forks", Math.min(subject.forks().size(), speedUp.rival().forks().size()));
      entry.put("paired", subject.isPairedWith(speedUp.rival()));
    }
    Answer.warnings(results).forEach(json.putArray("warnings")::add);
    return json.toString();
  }

  /** In a plain JMH file two cells can differ in any parameter, and then need their full names. */
  private static String nameOf(Cell cell, Cell other) {
    boolean telling = cell.equals(other) || !cell.subject().equals(other.subject());
    return telling ? cell.subject() : cell.label();
  }

  static String subtitle(Results results) {
    Map<String, String> machine = results.environment();
    return Stream.of(
            results.trace().map(trace -> "recording " + trace.name()),
            results.stored().map(run -> "profile " + run.profile()),
            phrase(machine, "cpu", "", ""),
            phrase(machine, "cores", "", " cores"),
            phrase(machine, "jdk", "JDK ", ""),
            phrase(machine, "kernel", "", " kernel"),
            results.stored().map(run -> toTheSecond(run.startedAt())))
        .flatMap(Optional::stream)
        .collect(Collectors.joining(" · "));
  }

  private static Section flameGraphs(Results results, Path folder) {
    Section section = new Section("flame-graphs", "Flame graphs");
    if (results.flameGraphs().isEmpty()) {
      return section.say("This run has no flame graphs. mvn -Pflame verify makes them.");
    }
    for (FlameGraph graph : results.flameGraphs()) {
      String text = graph.strategy() + ": " + graph.event();
      if (graph.isIn(folder)) {
        section.link(text, address(graph.file()));
      } else {
        section.say(text + " is not in this folder (" + graph.file() + ").");
      }
    }
    return section;
  }

  static Section environment(Results results) {
    List<List<String>> rows = new ArrayList<>();
    Map<String, String> run = results.stored().map(Results::facts).orElse(Map.of());
    run.forEach((key, value) -> rows.add(List.of(key, toTheSecond(value))));
    Map<String, String> trace = results.trace().map(Results::facts).orElse(Map.of());
    trace.forEach((key, value) -> rows.add(List.of("trace " + key, value)));
    results.environment().forEach((key, value) -> rows.add(List.of(key, value)));
    Section section = new Section("environment", "Environment");
    results.stored().ifPresent(stored -> stored.notes().forEach(section::say));
    return section
        .show(new Table("environment", "This run", List.of("key", "value"), rows))
        .fold(Tables.everyCell(results.cells()));
  }

  private static String toTheSecond(String text) {
    return text.replaceFirst("(T\\d\\d:\\d\\d:\\d\\d)\\.\\d+", "$1");
  }

  private static Optional<String> phrase(
      Map<String, String> facts, String key, String before, String after) {
    return Optional.ofNullable(facts.get(key)).map(value -> before + value + after);
  }

  /** Encodes all but the slashes, so that no file name can act as a scheme or a query. */
  private static String address(String file) {
    return URLEncoder.encode(file, StandardCharsets.UTF_8).replace("+", "%20").replace("%2F", "/");
  }
}
