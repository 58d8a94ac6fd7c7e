package io.tidemark.traces;

import static io.tidemark.traces.Traces.AUTO;
import static io.tidemark.traces.Traces.T;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.TraceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SeveralFilesTest {
  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  /** Each record as "line:milliseconds after T:partition". */
  private static List<String> read(ReadOptions options, Path... paths) throws IOException {
    List<String> records = new ArrayList<>();
    try (Cursor trace =
        new Cursor(
            TraceReader.read(
                FileSource.list(List.of(paths)), options, (count, bytes, notes) -> {}))) {
      while (trace.next()) {
        records.add(trace.line() + ":" + (trace.time() - T) + ":" + trace.partition());
      }
    }
    return records;
  }

  private void assertRefused(ReadOptions options, String... parts) {
    assertThatThrownBy(() -> read(options, folder))
        .isInstanceOf(TraceException.class)
        .hasMessageContainingAll(parts);
  }

  @Test
  void aFolderIsReadInNameOrderWithoutItsMarkersAndEmptyParts() throws IOException {
    write("day=1/part-10.csv", "t,p\n" + (T + 2) + ",a\n");
    write("day=1/part-2.csv", "p,t\na," + T + "\nb," + (T + 1) + "\n");
    write("day=1/part-1.csv", "t,p\n");
    write("day=1/part-3.csv", "");
    write("day=1/part-4.json", "{\"Records\":[]}");
    write("day=1/.part-2.csv.crc", "crc");
    write("day=2/part-0.json", "{\"made\":" + T + ",\"t\":" + (T + 3) + ",\"p\":\"b\"}");
    write("_temporary/part-0.csv", "t\n" + T);
    write("_SUCCESS", "done");
    assertThat(read(AUTO.withColumns(null, null, "p"), folder))
        .containsExactly("2:0:0", "3:1:1", "5:2:0", "6:3:1");
  }

  @Test
  void namedFilesKeepTheOrderGiven() throws IOException {
    Path a = write("a", "t\n" + T);
    Path b = write("_b", "t\n" + (T + 1));
    assertThat(read(AUTO, b, a)).containsExactly("2:1:0", "4:0:0");
    assertThatThrownBy(() -> read(AUTO, a, folder)).hasMessageContaining("read twice");
  }

  @Test
  void theOrderOfDayAndMonthHoldsForLaterFiles() throws IOException {
    write("a", "t\n14/03/2026 23:59:55\n");
    write("b", "t\n01/04/2026 23:59:55\n");
    assertThat(read(AUTO, folder)).containsExactly("2:0:0", "4:" + 18 * 86_400_000L + ":0");
    write("c", "t\n04/14/2026 23:59:55\n");
    assertRefused(AUTO, "c: line 2", "day first");
  }

  @Test
  void aFaultNamesItsFileAndThatFilesOwnLine() throws IOException {
    write("a", "t\n" + T + "\n" + T);
    Path second = write("b", "t\n" + T + "\n" + T + "\nsoon\n");
    assertRefused(AUTO, second + ": line 4: 'soon'");
    try (Cursor trace = new Cursor(TraceReader.read(folder, AUTO.skippingBadRows()))) {
      assertThat(trace.trace.notes()).last().asString().contains("line 4 of " + second);
    }
  }

  @Test
  void aFileOfAnotherKindIsRefusedThoughItHasATime() throws IOException {
    write("a", "created\n" + T);
    write("b", "shipped\n" + T);
    assertRefused(AUTO, "b: ", "'created'", "'shipped'");
  }

  @Test
  void thePathCanPartFilesThatOverlap() throws IOException {
    String rows = "t\n" + T + "\n" + (T + 100) + "\n";
    write("region=eu/a", rows);
    write("region=eu/b", rows);
    write("region=us/a", rows);
    ReadOptions byFile = AUTO.withColumns(null, null, "_file");
    assertThat(read(byFile, folder)).endsWith("6:100:1", "8:0:2", "9:100:2");
    assertThat(read(AUTO.withColumns(null, null, "region"), folder))
        .endsWith("6:100:0", "8:0:1", "9:100:1");
  }

  @Test
  void refusesFoldersThatHoldNothingOrMoreThanTheirRows() throws IOException {
    write("_SUCCESS", "");
    assertRefused(AUTO, "holds no file");
    write("a", "");
    write("b", "t\n");
    assertRefused(AUTO, "none of the 2 files");
    Path loop = Files.createSymbolicLink(folder.resolve("loop"), folder);
    assertRefused(AUTO, "leads back");
    Files.delete(loop);
    write("_delta_log/0.json", "{}");
    assertRefused(AUTO, "Delta");
  }
}
