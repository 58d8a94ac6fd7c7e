package io.tidemark.reports.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.reports.JmhFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No output of a command takes the place of its input, or of another of its outputs. */
class OverwritingTest {
  private static final String TRACE = "t\n1773532795000\n1773532000000\n1773532001000\n";
  private static final String LATE = "line,time\n3,1773532000000\n4,1773532001000\n";

  @TempDir Path folder;
  private Path out;
  private Path late;
  private Path trace;

  @BeforeEach
  void writeTrace() throws IOException {
    out = folder.resolve("out");
    late = folder.resolve("late.csv");
    trace = Files.writeString(folder.resolve("trace.csv"), TRACE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"index.html", "./replay.json", "tidemark-files.txt", "tables"})
  void lateOutCannotTakeAPlaceOfThePage(String name) {
    CommandRun.of("replay", trace, "--out", out, "--late-out", out.resolve(name))
        .assertRefused(name.replace("./", ""), "two outputs");
    assertThat(out).doesNotExist();
  }

  @Test
  void lateOutCanLieBesideThePage() {
    CommandRun run =
        CommandRun.of("replay", trace, "--out", out, "--late-out", out.resolve("late.csv"));
    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(out.resolve("late.csv")).hasContent(LATE);
    assertThat(out)
        .isDirectoryContaining("glob:**/index.html")
        .isDirectoryNotContaining("glob:**/.tidemark*");
  }

  @ParameterizedTest
  @CsvSource({
    "replay, replay.json, replay",
    "replay, tables/fidelity.csv, replay",
    "advise, index.html, advise --max-late 1%",
    "bench, results.json, bench --strategies exact --sizes 9 --forks 1 --trace",
    "bench, results.json, bench --strategies exact --sizes 9 --forks 1 --stress"
  })
  void anInputUnderTheNameOfAnOutputIsRefused(String kind, String name, String command)
      throws IOException {
    Path input = storeAsOutput(kind, name, TRACE);
    CommandRun.of(
            Stream.concat(Stream.of(command.split(" ")), Stream.of(input, "--out", out)).toArray())
        .assertRefused(name, "write over");
    assertThat(input).hasContent(TRACE);
  }

  @Test
  void reportLeavesItsInputAlone() throws IOException {
    String scores = "[" + JmhFile.entry("a.B.c", "avgt", "ns/op", "[[1]]", "") + "]";
    Path input = storeAsOutput("a JMH report", "tables/summary.md", scores);
    CommandRun.of("report", input, "--out", out).assertRefused("summary.md is the input");
    assertThat(input).hasContent(scores);
  }

  @Test
  void theListOfAnEarlierRunOnTheSamePipeIsReplaced() throws IOException {
    Files.writeString(late, LATE + "5,1773532002000\n");
    assertThat(replayPiped(TRACE, "--late-out", late).exitCode()).isZero();
    assertThat(late).hasContent(LATE);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void lateOutKeepsALinkAndThePermissionsBehindIt() throws IOException {
    Path link =
        Files.createSymbolicLink(folder.resolve("link"), Files.createFile(late).getFileName());
    CommandRun.of("replay", trace, "--late-out", link, "--max-lateness", "1d");
    assertThat(late).hasContent("line,time");
    Files.setPosixFilePermissions(late, PosixFilePermissions.fromString("rw-------"));
    CommandRun.of("replay", trace, "--late-out", link);
    assertThat(link).isSymbolicLink().hasContent(LATE);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(late)))
        .isEqualTo("rw-------");
  }

  private Path storeAsOutput(String kind, String name, String content) throws IOException {
    Files.createDirectories(out.resolve(name).getParent());
    Files.writeString(
        out.resolve("tidemark-files.txt"),
        "# Files that Tidemark wrote and may replace: " + kind + "\n" + name);
    return Files.writeString(out.resolve(name), content);
  }

  private static CommandRun replayPiped(String piped, String option, Path output) {
    return CommandRun.piping(
        new ByteArrayInputStream(piped.getBytes(UTF_8)), "replay", "-", option, output);
  }
}
