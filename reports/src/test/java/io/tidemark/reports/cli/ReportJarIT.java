package io.tidemark.reports.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.reports.JmhFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shaded jar, run from another folder with no JVM flags. */
class ReportJarIT {
  @TempDir Path folder;

  @Test
  void drawsAReportAndFailsTheGateByItsExitCode() throws Exception {
    for (int nanos : new int[] {100, 200}) {
      JmhFile.write(
          folder.resolve(nanos + ".json"),
          JmhFile.entry("a.B.c", "avgt", "ns/op", JmhFile.forksNear(nanos), ""));
    }
    assertThat(run("report", "100.json", "--out", "out")).isZero();
    assertThat(folder.resolve("out/charts/scores-1.svg")).isNotEmptyFile();
    assertThat(run("compare", "100.json", "200.json")).isEqualTo(1);
    assertThat(run("report", "absent.json")).isEqualTo(2);
    assertThat(folder.resolve("err.txt"))
        .hasContent("tidemark: absent.json: no such file or folder");
  }

  private int run(String... args) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command =
        new ArrayList<>(List.of(java, "-jar", System.getProperty("tidemark.jar")));
    command.addAll(List.of(args));
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(folder.resolve("err.txt").toFile())
            .start();
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
      return process.exitValue();
    } finally {
      process.destroyForcibly();
    }
  }
}
