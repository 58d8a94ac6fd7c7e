package io.tidemark.reports.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvTest {
  @Test
  void numbersArePlainWithTheirUnitInTheHeaderAndTheirEndsApart(@TempDir Path folder)
      throws IOException {
    List<List<String>> rows =
        List.of(
            List.of("1,000", "1,412 [1,405, 1,420]", "+1.5% [-2.0%, +4.0%]", "1.5 min"),
            List.of("=x", "7", "n/a", "20 ms"));
    new Table("t", "", List.of("name", "ns", "change", "delay"), rows, 1).save(folder);
    assertThat(Files.readAllLines(folder.resolve("t.csv")))
        .containsExactly(
            "name,ns,ns low,ns high,\"change, %\",\"change, % low\",\"change, % high\",\"delay, ms\"",
            "\"1,000\",1412,1405,1420,1.5,-2,4,90000", "'=x,7,,,,,,20");
  }
}
