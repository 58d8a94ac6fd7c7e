package io.tidemark.reports.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.reports.JmhFile;
import io.tidemark.reports.SyntheticRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportCommandTest {
  private static final String SCRIPT = "<script>alert(1)</script>";
  @TempDir Path folder;

  @Test
  void anotherFolderGetsTheResultsAndTheFlameGraphs() throws IOException {
    SyntheticRun run = new SyntheticRun(1);
    run.cell("BatchCostBenchmark", 400, "strategy=exact");
    for (String file : List.of("flame/exact cpu.html", "../outside.html", "javascript:alert(1)")) {
      run.root
          .withArray("flameGraphs")
          .addObject()
          .put("strategy", "exact")
          .put("event", "cpu")
          .put("file", file);
    }
    Path source = run.write(folder.resolve("run"));
    Files.writeString(
        Files.createDirectory(source.resolve("flame")).resolve("exact cpu.html"), "graph");
    Files.writeString(folder.resolve("outside.html"), "private");
    Path other = folder.resolve("deep/other");

    assertThat(CommandRun.of("report", source, "--out", other).exitCode()).isZero();
    assertThat(source.toFile().list()).containsExactlyInAnyOrder("results.json", "flame");
    assertThat(folder.resolve("deep").toFile().list()).containsExactly("other");
    // Redrawn in place, or from a copy that lacks the graphs, it keeps them too.
    Path copy = Files.copy(source.resolve("results.json"), folder.resolve("copy.json"));
    assertThat(CommandRun.of("report", copy, "--out", other).exitCode()).isZero();
    assertThat(CommandRun.of("report", other).exitCode()).isZero();
    assertThat(other.resolve("results.json"))
        .hasSameBinaryContentAs(source.resolve("results.json"));
    assertThat(other.resolve("flame/exact cpu.html")).hasContent("graph");
    assertThat(page(other).select("#flame-graphs a").eachAttr("href"))
        .containsExactly("flame/exact%20cpu.html");
    assertThat(other.resolve("charts").toFile().list())
        .contains("cost-per-batch.png", "cost-per-batch.svg");
    assertThat(Files.readAllLines(other.resolve("tables/verdicts.md"))).hasSize(13);
  }

  @Test
  void namesFromAJmhFileStayText() throws IOException {
    Path file =
        JmhFile.write(
            folder.resolve("mine.json"),
            JmhFile.entry(
                "=1+1", "avgt", "us/op", "[[2]]", "\"kind\": \"" + SCRIPT + "\\u001b[2J\""),
            JmhFile.entry("a.B.rate", "thrpt", "ops/s", JmhFile.forksNear(500), ""),
            JmhFile.entry("a.B.broken", "thrpt", "ops/s", "[[\"NaN\"]]", ""));
    CommandRun run = CommandRun.of("report", file);
    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(run.out())
        .contains("500 [495, 505]  ops/s", "No usable score", "one fork")
        .doesNotContain("\u001b");

    Path report = folder.resolve("mine-report");
    assertThat(page(report).select("script")).isEmpty();
    assertThat(page(report).select("#table-summary td").first().text()).contains("=1+1", SCRIPT);
    assertThat(Files.readAllLines(report.resolve("tables/summary.csv")).get(1)).startsWith("'=1+1");
    assertThat(report.resolve("tables/summary.md")).content().doesNotContain("<script>");
    assertThat(report.resolve("charts/scores-1.svg")).content().doesNotContain("<script");
  }

  @Test
  void namesFromResultsStayTextAndOutOfFileNames() throws IOException {
    SyntheticRun run = new SyntheticRun(1);
    run.cell("BatchCostBenchmark", 400, "strategy=" + SCRIPT);
    run.replay("../../" + SCRIPT, 1000, 0.01);
    run.root.withObject("environment").put("cpu", SCRIPT);
    run.root.putArray("notes").add(SCRIPT);
    Path source = run.write(folder.resolve("run"));
    assertThat(CommandRun.of("report", source).exitCode()).isZero();
    assertThat(page(source).select("script")).isEmpty();
    assertThat(page(source).select("#environment p").text()).isEqualTo(SCRIPT);
    assertThat(source.resolve("charts").toFile().list())
        .allMatch(name -> name.matches("[a-z0-9-]+\\.(png|svg)"));
  }

  @Test
  void aJmhReportNeverReplacesMeasuredResults() throws IOException {
    Path bench = new SyntheticRun(1).write(folder.resolve("bench"));
    assertThat(CommandRun.of("report", bench).exitCode()).isZero();
    Path file =
        JmhFile.write(
            folder.resolve("j.json"), JmhFile.entry("a.B.c", "avgt", "ns/op", "[[1]]", ""));
    CommandRun.of("report", file, "--out", bench).assertRefused("holds the output of bench");
    assertThat(bench.resolve("results.json")).exists();
  }

  @Test
  void aReportNeverReplacesTheResultsOfAnotherRun() throws IOException {
    SyntheticRun run = new SyntheticRun(1);
    Path first = run.write(folder.resolve("first"));
    String measured = Files.readString(first.resolve("results.json"));
    run.root.put("startedAt", "2026-03-14T12:00:00.123456789Z");
    Path second = run.write(folder.resolve("second"));
    assertThat(CommandRun.of("report", first).exitCode()).isZero();
    CommandRun.of("report", second, "--out", first).assertRefused("another run");
    assertThat(first.resolve("results.json")).hasContent(measured);
    assertThat(CommandRun.of("report", second).exitCode()).isZero();
    assertThat(page(second).text()).contains("12:00:00Z").doesNotContain(".123456789");
  }

  @Test
  void theTerminalNamesATie() throws IOException {
    SyntheticRun run = new SyntheticRun(1).forks(1);
    run.cell("BatchCostBenchmark", 400, "strategy=exact");
    run.cell("BatchCostBenchmark", 500, "strategy=per-record");
    run.replay("steady", 1000, 0.01);
    assertThat(CommandRun.of("report", run.write(folder.resolve("run"))).out())
        .contains("exact and per-record", "cannot tell which is cheaper")
        .contains("faults over 1 replay")
        .doesNotContain("1 replays");
  }

  @Test
  void aFolderWithoutResultsIsRefused() {
    CommandRun.of("report", folder).assertRefused("results.json: no such file");
  }

  private static Document page(Path report) throws IOException {
    return Jsoup.parse(report.resolve("index.html"));
  }
}
