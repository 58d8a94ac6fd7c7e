package io.tidemark.reports.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
@EnabledOnOs(OS.LINUX)
class UnrulyChildTest {
  private static final String HELLO = "{\"seq\":0,\"protocol\":1,\"supports\":[\"merger\"]}";

  /** Leaves an orphan that ignores TERM, and writes its id to the file $0. */
  private static final String ORPHAN = "(trap '' TERM; sleep 600 & echo $! > \"$0\"); ";

  @TempDir Path folder;

  @ParameterizedTest(name = "{1}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          stays-alive | exit 0 | it exited with code 0
          stays-alive | exec >&-; sleep 600 | it closed its stdout
          protocol | yes | y
          protocol | cat /dev/zero | ...
          protocol | cat | "op":"hello"
          protocol | echo; cat | an empty line
          protocol | echo '{"seq":0,"protocol":1,"supports":[]}'; cat | "supports":[]
          protocol | echo '{"seq":0,"protocol":2,"supports":["merger"]}'; cat | "protocol":2
          protocol | yes "$1" | "seq":0
          no-flood | cat /dev/zero >&2 | more
          """)
  void isReportedWithTheRequest(String rule, String script, String actual) throws IOException {
    Reported failure = Reported.by("--timeout", "1m", "--", "sh", "-c", script, "sh", HELLO);
    assertThat(failure.get("rule")).isEqualTo(rule);
    assertThat(failure.get("actual")).contains(actual).hasSizeLessThan(400);
    assertThat(failure.get("request")).contains("\"op\":");
  }

  @Test
  void oneThatHangsIsEndedWithWhatItStarted() throws Exception {
    Path id = folder.resolve("id");
    String script = ORPHAN + "echo \"$1\"; seq 100 >&2; sleep 600";
    Reported failure = Reported.by("--timeout", "2s", "--", "sh", "-c", script, id, HELLO);
    assertThat(failure.get("rule")).isEqualTo("no-hang");
    assertThat(failure.get("request")).contains("\"op\":\"merger\"");
    assertThat(failure.get("stderr")).startsWith("89\n").endsWith("\n100");
    assertEnded(id);
  }

  @Test
  void anOrphanThatHoldsStdoutDoesNotHideADeath() throws Exception {
    Path id = folder.resolve("id");
    Reported failure = Reported.by("--timeout", "1m", "--", "sh", "-c", ORPHAN + "exit 7", id);
    assertThat(failure.get("actual")).endsWith("exited with code 7");
    assertEnded(id);
  }

  @Test
  void aSignalToTheCheckEndsTheChildAndPrintsNoVerdict() throws Exception {
    Path id = folder.resolve("id");
    Path output = folder.resolve("output");
    Process check =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Tidemark.class.getName(),
                "check",
                "--timeout=5m",
                "--",
                "sh",
                "-c",
                ORPHAN + "sleep 600",
                id.toString())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    while (check.isAlive() && id.toFile().length() == 0) {
      Thread.sleep(20);
    }
    check.destroy();
    assertThat(check.waitFor()).isEqualTo(143);
    assertThat(output).isEmptyFile();
    assertEnded(id);
  }

  /** Where nothing reaps orphans, one that was ended stays listed, but without its command. */
  private static void assertEnded(Path id) throws IOException {
    long pid = Long.parseLong(Files.readString(id).strip());
    assertThat(ProcessHandle.of(pid).flatMap(process -> process.info().command())).isEmpty();
  }
}
