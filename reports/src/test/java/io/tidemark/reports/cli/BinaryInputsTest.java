package io.tidemark.reports.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Parquet and Avro through the command line. The files hold the stream of {@code clean.csv}. */
class BinaryInputsTest {
  static final Path FILES = Path.of("../connectors/src/test/resources/binary");

  @ParameterizedTest
  @ValueSource(strings = {"int96.parquet", "duckdb.parquet", "brotli.parquet", "zstandard.avro"})
  void theFiguresAreThoseOfTheSameRowsAsCsv(String name) throws IOException {
    assertThat(replay(FILES.resolve(name)))
        .isEqualTo(replay(TraceInputsTest.INPUTS.resolve("same/clean.csv")));
  }

  @Test
  void aRefusalIsOneLine() {
    CommandRun.of("replay", FILES.resolve("lists.parquet"))
        .assertRefused("--time-column 'groups.*.events.*.ts'");
    CommandRun.of("replay", FILES.resolve("types.avro")).assertRefused("--time-column");
  }

  private static JsonNode replay(Path file) throws IOException {
    return TraceInputsTest.json("replay", file, "--max-lateness", "1s", "--batch-size", "4");
  }
}
