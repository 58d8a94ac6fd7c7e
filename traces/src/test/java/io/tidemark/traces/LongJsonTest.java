package io.tidemark.traces;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.traces.Traces.AUTO;
import static io.tidemark.traces.Traces.T;
import static io.tidemark.traces.Traces.assertRefused;
import static io.tidemark.traces.Traces.column;
import static io.tidemark.traces.Traces.times;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.traces.source.TraceLimits;
import java.io.IOException;
import java.util.Collections;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The length of the first JSON value must not change what the records are taken to be. */
@Tag("slow")
class LongJsonTest {
  private static final String ITEM = "{\"t\":" + (T - 1000) + "}";
  private static final String RECORD = "{\"t\":" + T + "}\n";
  private static final int LONG = 2_000_000;
  private static final int TOO_LONG = TraceLimits.RECORD_CHARS + 400_000;

  private static int count(int chars) {
    return chars / (ITEM.length() + 1);
  }

  private static String items(int chars) {
    return "[" + String.join(",", Collections.nCopies(count(chars), ITEM)) + "]";
  }

  private static String recordWithItems(int chars) {
    return "{\"t\":" + T + ",\"items\":" + items(chars) + "}\n";
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 200_000, LONG, TraceLimits.RECORD_CHARS - 100})
  void aFirstRecordWithAnArrayIsOneRecord(int chars) throws IOException {
    String first = recordWithItems(chars);
    assertThat(times(first + RECORD.repeat(3), column("t"))).hasSize(4).containsOnly(T);
    assertThat(times(first + first, column("t"))).hasSize(2).containsOnly(T);
    assertThat(times(first.replace("]}", "]\n}") + RECORD, column("t"))).hasSize(2).containsOnly(T);
  }

  @ParameterizedTest
  @ValueSource(ints = {100, LONG})
  void whatFollowsALongLineIsReadAsUsual(int chars) throws IOException {
    String first = recordWithItems(chars);
    assertThat(times(first + "% Reached end of topic\n" + RECORD.repeat(3), column("t")))
        .hasSize(4)
        .containsOnly(T);
    assertThat(times(first.replace("]}", "") + RECORD.repeat(3), column("t").skippingBadRows()))
        .hasSize(3)
        .containsOnly(T);
    String untimed = "{\"note\":\"" + "x".repeat(chars) + "\"}\n";
    assertThat(times(untimed + RECORD.repeat(3))).containsExactly(NO_TIME, T, T, T);
  }

  @Test
  void aFirstRecordPastTheLimitIsRefused() {
    assertRefused(
        recordWithItems(TraceLimits.RECORD_CHARS + 100) + RECORD, AUTO, "line 1", "4000000");
    assertRefused(
        recordWithItems(TOO_LONG) + RECORD, AUTO.skippingBadRows(), "line 1", "4000000", "'items'");
  }

  @ParameterizedTest
  @ValueSource(ints = {LONG, TOO_LONG})
  void oneObjectIsStillReadAsItsArrayAndAFurtherArrayIsNamed(int chars) throws IOException {
    assertThat(times(recordWithItems(chars)).size()).isEqualTo(count(chars));
    try (Cursor reader =
        Traces.open("{\"a\":" + items(chars) + ",\"b\":" + items(100) + "}", AUTO)) {
      int records = 0;
      while (reader.next()) {
        records++;
      }
      assertThat(records).isEqualTo(count(chars));
      assertThat(reader.trace.warnings()).singleElement().asString().contains("'a'", "'b'");
    }
  }
}
