package io.tidemark.reports.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.reports.JmhFile;
import java.nio.file.Path;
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
    assertThat(Jar.run(folder, "report", "100.json", "--out", "out")).isZero();
    assertThat(folder.resolve("out/charts/scores-1.svg")).isNotEmptyFile();
    assertThat(Jar.run(folder, "compare", "100.json", "200.json")).isEqualTo(1);
    assertThat(Jar.run(folder, "report", "absent.json")).isEqualTo(2);
    assertThat(folder.resolve("err.txt"))
        .hasContent("tidemark: absent.json: no such file or folder");
  }
}
