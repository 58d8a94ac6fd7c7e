package io.tidemark.reports.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.reports.JmhFile;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.StringJoiner;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Large inputs in the heap that the docs name, and what happens in one that is too small. */
@Tag("slow")
class HeapJarIT {
  @TempDir Path folder;

  @Test
  void comparesAJmhFileOf45Megabytes() throws Exception {
    StringJoiner oneFork = new StringJoiner(",", "[[[", "]]]");
    for (int time = 1; oneFork.length() < 45 << 20; time++) {
      oneFork.add("[" + time + ".5,1]");
    }
    JmhFile.write(
        folder.resolve("large.json"),
        JmhFile.entry("a.B.c", "sample", "ns/op", oneFork.toString(), ""));
    JmhFile.write(
        folder.resolve("small.json"), JmhFile.entry("a.B.c", "sample", "ns/op", "[[[[5,1]]]]", ""));
    assertThat(Jar.runInHeap(256, folder, "compare large.json small.json")).isZero();

    assertThat(Jar.runInHeap(16, folder, "compare large.json small.json")).isEqualTo(2);
    assertThat(folder.resolve("err.txt"))
        .content()
        .hasLineCount(1)
        .contains("out of memory", "-Xmx");
  }

  @Test
  void tooManyOpenWindowsDoNotFillTheHeap() throws Exception {
    try (Writer trace = Files.newBufferedWriter(folder.resolve("t.csv"))) {
      trace.write("key,time\n");
      for (int i = 0; i < 1_000_001; i++) {
        trace.write(i + "," + (1_767_225_600_000L + i) + "\n");
      }
    }
    String replay = "replay t.csv --engine flink --key-column key --max-lateness 1h ";
    assertThat(Jar.runInHeap(256, folder, replay + "--session-gap 1s")).isEqualTo(2);
    assertThat(folder.resolve("err.txt")).content().contains("1000000 open sessions");
    assertThat(Jar.runInHeap(256, folder, replay + "--window 12ms --slide 3ms")).isZero();
    assertThat(folder.resolve("err.txt")).content().contains("only the drops");
  }
}
