package io.tidemark.reports.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnJre;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only a process of its own shows: redirections, locales and signals. */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class ShellJarIT {
  private static final String TRACE = "t\n1773532795000\n1773532000000\n";
  private static final String LATE = "line,time\n3,1773532000000\n";

  @TempDir Path folder;

  @BeforeEach
  void writeTrace() throws IOException {
    Files.writeString(folder.resolve("t.csv"), TRACE);
  }

  @Test
  void aFullDiskBehindStandardOutputIsNamed() throws Exception {
    assertThat(Jar.shell(folder, "LC_ALL=C \"$@\" replay - --json < t.csv > /dev/full"))
        .isEqualTo(2);
    assertThat(folder.resolve("err.txt"))
        .content()
        .endsWith("tidemark: cannot write to standard output: No space left on device\n");
  }

  @ParameterizedTest
  @CsvSource({
    "/dev/stdout >> log, '\"records\":2'",
    "/dev/stderr 2>> log, read as",
    "/dev/fd/3 3>> log, ''"
  })
  void lateOutAddsToAFileThatTheShellOpened(String redirection, String after) throws Exception {
    Path log = Files.writeString(folder.resolve("log"), "line,time\n9,9\n");
    assertThat(Jar.shell(folder, "\"$@\" replay t.csv --json --late-out " + redirection)).isZero();
    assertThat(log).content().startsWith("line,time\n9,9\n" + LATE).contains(after);
  }

  @Test
  void lateOutAndTheResultShareOnePositionInAFile() throws Exception {
    assertThat(Jar.shell(folder, "\"$@\" replay t.csv --json --late-out /dev/stdout > log"))
        .isZero();
    assertThat(folder.resolve("log")).content().startsWith(LATE + "{\"formatVersion\"");
  }

  @ParameterizedTest
  @CsvSource({
    "- < out/replay.json, the input",
    "t.csv >> out/replay.json, where standard output goes"
  })
  void thePageReplacesNoFileThatTheShellOpened(String redirection, String role) throws Exception {
    Path out = Files.createDirectory(folder.resolve("out"));
    Files.writeString(
        out.resolve("tidemark-files.txt"),
        "# Files that Tidemark wrote and may replace: replay\nreplay.json");
    Files.writeString(out.resolve("replay.json"), TRACE);
    assertThat(Jar.shell(folder, "\"$@\" replay --out out " + redirection)).isEqualTo(2);
    assertThat(folder.resolve("err.txt")).content().contains("replay.json is " + role);
    assertThat(out.resolve("replay.json")).hasContent(TRACE);
  }

  @Test
  @Timeout(120)
  void anInterruptedRunLeavesNothing() throws Exception {
    Process waiting = Jar.start(folder, "replay", "-", "--out", "out", "--late-out", "late.csv");
    try {
      // More than a pipe holds, so the run is reading by the time this returns.
      waiting.getOutputStream().write("1773532795000\n".repeat(100_000).getBytes(UTF_8));
      assertThat(folder).isDirectoryContaining("glob:**/.tidemark*");
    } finally {
      waiting.toHandle().destroy();
      waiting.waitFor();
    }
    assertThat(folder).isDirectoryNotContaining("glob:**/{.tidemark*,out,late.csv}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          C       | caf\\303\\251 | cd "$d"; "$@" replay - --out out             | working folder
          C       | caf\\303\\251 | cd "$d"; "$@" bench --resume                 | working folder
          C       | caf\\303\\251 | "$@" replay - --late-out "$d/late.csv"       | LC_ALL
          C.UTF-8 | caf\\351      | "$@" replay - --out "$d/out"                 | encoding
          """)
  void aNameThatTheLocaleCannotReadIsRefused(
      String locale, String name, String command, String cause) throws Exception {
    String script = "exec < t.csv; export LC_ALL=%s; d=$(printf '%s'); mkdir \"$d\"; %s";
    assertThat(Jar.shell(folder, script.formatted(locale, name, command))).isEqualTo(2);
    assertThat(folder.resolve("err.txt")).content(UTF_8).hasLineCount(1).contains(cause);
    try (Stream<Path> paths = Files.walk(folder)) {
      assertThat(paths.count())
          .as("the folder, the trace, stderr and the empty folder")
          .isEqualTo(4);
    }
  }

  @Test
  @EnabledOnJre(value = JRE.JAVA_17, disabledReason = "later JDKs can measure there")
  void benchSaysWhyTheJdkFailsInAFolderThatTheLocaleCannotRead() throws Exception {
    String script =
        "o=$PWD/out; d=$(printf 'caf\\303\\251'); mkdir $d; cd $d; LC_ALL=C \"$@\" bench --resume --out \"$o\"";
    assertThat(Jar.shell(folder, script)).isEqualTo(2);
    assertThat(folder.resolve("err.txt")).content(UTF_8).hasLineCount(1).contains("working folder");
  }

  @Test
  void aQuestionMarkInTheWorkingFoldersRealNameIsNoFault() throws Exception {
    String script = "mkdir 'why?'; cd 'why?'; LC_ALL=C \"$@\" replay ../t.csv --late-out late.csv";
    assertThat(Jar.shell(folder, script)).isZero();
    assertThat(folder.resolve("why?/late.csv")).hasContent(LATE);
  }
}
