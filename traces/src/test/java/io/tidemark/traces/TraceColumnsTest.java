package io.tidemark.traces;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.traces.column.TimeNotation;
import io.tidemark.traces.column.TimeNotation.Form;
import io.tidemark.traces.column.TraceColumn;
import io.tidemark.traces.column.TraceColumn.Origin;
import io.tidemark.traces.column.TraceColumns;
import io.tidemark.traces.source.EpochUnit;
import io.tidemark.traces.source.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceColumnsTest {
  private static final ReadOptions PLAIN = ReadOptions.defaults();

  @ParameterizedTest
  @CsvSource({
    "1773489600000, EPOCH_NUMBER",
    "2026-03-14T12:00:00.5+01:00, ISO_WITH_OFFSET",
    "2026-03-14 12:00:00, ISO_LOCAL",
    "14 Mar 2026 12:00:00, OTHER"
  })
  void tellsTheFormOfATime(String time, Form form) throws IOException {
    assertThat(columns("id,at\n1," + time + "\n", PLAIN).notation().form()).isEqualTo(form);
  }

  @Test
  void givesTheUnitAndTheNameThatANumberStoodFor() throws IOException {
    TraceColumns read = columns("id,a.b\n1,1773489600.25\n", PLAIN.withColumns("2", null, "ID"));
    assertThat(read.time()).isEqualTo(TraceColumn.named("a.b"));
    assertThat(read.partition()).isEqualTo(TraceColumn.named("id"));
    assertThat(read.notation())
        .isEqualTo(
            new TimeNotation(
                Form.EPOCH_NUMBER, EpochUnit.SECONDS, true, null, ZoneOffset.UTC, "1773489600.25"));
  }

  @Test
  void tellsKafkasTimeFromThePayloads() throws IOException {
    String dump = "CreateTime:1773532795000\t{\"e.x\":{\"at\":1773532795000}}\n";
    TraceColumns read = columns(dump, PLAIN.withColumns("at", "timestamp", null));
    assertThat(read.time())
        .isEqualTo(new TraceColumn("value.e.x.at", List.of("e.x", "at"), Origin.KAFKA_VALUE));
    assertThat(columns(dump, PLAIN).time().origin()).isEqualTo(Origin.KAFKA_TIMESTAMP);
  }

  private static TraceColumns columns(String text, ReadOptions options) throws IOException {
    try (Cursor trace =
        new Cursor(
            TraceReader.read(
                FileSource.of(new ByteArrayInputStream(text.getBytes(UTF_8)), "trace"), options))) {
      return trace.trace.columns();
    }
  }
}
