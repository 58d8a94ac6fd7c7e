package io.tidemark.traces;

import static io.tidemark.traces.Traces.AUTO;
import static io.tidemark.traces.Traces.T;
import static io.tidemark.traces.Traces.assertRefused;
import static io.tidemark.traces.Traces.format;
import static io.tidemark.traces.Traces.times;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class YearlessTest {
  private static String log(String times) {
    return (times + ",").replace(",", " host app: up\n");
  }

  private static List<Long> secondsAfterFirst(List<Long> times) {
    return times.stream().map(time -> (time - times.get(0)) / 1000).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Dec 31 23:59:58,Jan  1 00:00:02,Dec 31 23:59:59,Jan  1 00:00:03 | [0, 4, 1, 5]
          Jan  1 00:00:02,Dec 31 23:59:59,Jan  1 00:00:03                 | [0, -3, 1]
          Feb 28 23:59:58,Mar  1 00:00:02,Feb 28 23:59:59                 | [0, 4, 1]
          Feb 28 23:59:58,Feb 29 00:00:02,Mar  1 00:00:02                 | [0, 4, 86404]
          Feb 28 23:59:58,Mar  1 00:00:02,Feb 29 23:59:59                 | [0, 86404, 86401]
          Dec 31 00:00:00,Feb 29 00:00:00,Mar  1 00:00:00                 | [0, 5184000, 5270400]
          Jan  1 00:00:00,Sep  1 00:00:00                                 | [0, 20995200]
          """)
  void timesKeepTheirDistances(String times, String seconds) throws IOException {
    assertThat(secondsAfterFirst(times(log(times)))).hasToString(seconds);
    assertThat(secondsAfterFirst(times(log(times), format("MMM d HH:mm:ss")))).hasToString(seconds);
  }

  @Test
  void aLeapDayMayComeAfterTheSample() throws IOException {
    String february = log("Feb 28 23:59:59").repeat(Rows.PREVIEWED);
    assertThat(secondsAfterFirst(times(february + log("Feb 29 00:00:00,Mar  1 00:00:00"))))
        .endsWith(1L, 86401L);
    String march = log("Mar  1 00:00:00").repeat(Rows.PREVIEWED);
    assertThat(secondsAfterFirst(times(march + log("Feb 29 23:59:59,Mar  1 00:00:01"))))
        .endsWith(-1L, 1L);
    assertRefused(february + log("Mar  1 00:00:00,Feb 29 12:00:00"), AUTO, "line 1002", "the year");
  }

  @Test
  void theNotesNameTheYearAndALongStepIsWarnedOf() throws IOException {
    try (Cursor reader = Traces.open(log("Oct 30 12:00:00,Jul 26 12:00:00"), AUTO)) {
      assertThat(reader.trace.notes().get(1))
          .contains("taken to be in 2001", "2001-10-30T12:00:00Z");
      assertThat(reader.next()).isTrue();
      assertThat(reader.next()).isTrue();
      assertThat(reader.trace.warnings()).singleElement().asString().contains("96 days earlier");
    }
  }

  @Test
  void theClocksOfTheAssumedYearDoNotChange() throws IOException {
    ReadOptions berlin = AUTO.withSpelling(null, null, ZoneId.of("Europe/Berlin"));
    assertThat(secondsAfterFirst(times(log("Mar 25 01:30:00,Mar 25 02:30:00"), berlin)))
        .containsExactly(0L, 3600L);
  }

  @Test
  void anArrivalTimeLendsItsYear() throws IOException {
    String text = "at,got\nMar 14 23:59:55,2026-03-15T00:00:00Z";
    assertThat(times(text, AUTO.withColumns("at", "got", null))).containsExactly(T);
  }

  @Test
  void theYearRunsOnThroughTheFiles(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("a.log"), log("Dec 31 23:59:58"));
    Files.writeString(folder.resolve("b.log"), log("Jan  1 00:00:02"));
    try (Cursor reader = new Cursor(TraceReader.read(folder, AUTO))) {
      assertThat(reader.next()).isTrue();
      long first = reader.time();
      assertThat(reader.next()).isTrue();
      assertThat(reader.time()).isEqualTo(first + 4000);
    }
  }
}
