package io.tidemark.traces;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.traces.Traces.AUTO;
import static io.tidemark.traces.Traces.T;
import static io.tidemark.traces.Traces.assertRefused;
import static io.tidemark.traces.Traces.column;
import static io.tidemark.traces.Traces.format;
import static io.tidemark.traces.Traces.times;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tidemark.traces.source.EpochUnit;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Rows;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeSpellingTest {
  private static String table(String... values) {
    return "id\ttime\n1\t" + String.join("\n2\t", values) + "\n";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          1773532795                                | 0
          1773532795.2509                           | 250
          1773532795,25                             | 250
          1773532795250.9                           | 250
          1773532795250999                          | 250
          1773532795250999999                       | 250
          1.77353279525E12                          | 250
          1,773,532,795,250                         | 250
          1.773.532.795,25                          | 250
          1 773 532 795 250                         | 250
          2026-03-14T23:59:55.250999999Z            | 250
          2026-03-14t23:59:55z                      | 0
          2026-03-15T05:29:55+05:30                 | 0
          2026-03-14T20:29:55-0330                  | 0
          2026-03-15T00:59:55+01:00[Europe/Berlin]  | 0
          2026-03-15 00:59:55 Europe/Berlin         | 0
          2026-03-14 23:59:55,250                   | 250
          2026-03-14 23:59:55.25 UTC                | 250
          2026-03-15 00:59:55 +0100 CET             | 0
          2026/03/14 23:59:55                       | 0
          2026-03-15 00:00                          | 5000
          2026-03-14T24:00:00Z                      | 5000
          2026-03-14T23:59:60Z                      | 4999
          2026-03-15T05:29:60+05:30                 | 4999
          2026-03-14T23:59:55Z[Europe/London]       | 0
          2026-03-14T23:59:55Z[GMT]                 | 0
          2026-03-14-23.59.55.250872                | 250
          20260315-0:0:0:31                         | 5031
          Sun Mar 15 00:59:55 2026 +0100            | 0
          2026-03-15                                | 5000
          20260314T235955Z                          | 0
          20260314235955                            | 0
          20260314235955250                         | 250
          [14/Mar/2026:16:59:55 -0700]              | 0
          Sat, 14 Mar 2026 23:59:55 GMT             | 0
          Sat Mar 14 19:59:55 EDT 2026              | 0
          Sat Mar 14 23:59:55 2026                  | 0
          Sun Mar 15 2026 00:59:55 GMT+0100 (CET)   | 0
          Mar 14, 2026 @ 23:59:55.250               | 250
          March 14, 2026 at 11:59:55 PM             | 0
          14-MAR-26 11.59.55.250000 PM              | 250
          3/15/2026 12:00:00 AM                     | 5000
          3/14/26 23:59:55                          | 0
          14/03/2026 23:59:55                       | 0
          14.03.2026, 23:59:55                      | 0
          """)
  void readsTheSameMomentHoweverItIsSpelt(String value, long afterT) throws IOException {
    assertThat(times(table(value))).containsExactly(T + afterT);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "null", "NULL", "NA", "n/a", "\\N", "-1", "NO_TIMESTAMP", "NaT"})
  void aMissingValueIsAnUntimedRecord(String value) throws IOException {
    assertThat(times(table(value, "" + T, value))).containsExactly(NO_TIME, T, NO_TIME);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2026-02-30 10:00:00        | not a date
          2026-03-14 25:00:00        | not a time of day
          2026-03-14 13:00:00 PM     | not a time of day
          2026-03-14 10:00:00 CST    | --zone
          2026-03-14 10:00:00-123    | --time-format
          2026-03-14 10:00:00 or so  | --time-format
          Mar 14                     | --time-format
          2026-03-14T10:29:60Z       | not a time of day
          26/03/14 10:00:00          | dmy
          1234                       | --time-unit
          1.77353E+12                | spreadsheet
          202603142359               | yyyyMMddHHmm
          """)
  void refusesWhatItWouldHaveToGuess(String value, String remedy) {
    assertRefused(table(value), column("time"), "line 2", value, remedy);
  }

  @Test
  void aLateDateSettlesDayAndMonthForTheWholeColumn() throws IOException {
    String early = "1\t03/04/2026 00:00\n".repeat(Rows.PREVIEWED + 500);
    assertThat(times("id\ttime\n" + early + "1\t13/04/2026 00:00").get(0)).isEqualTo(day("04-03"));
    assertThat(times("id\ttime\n" + early + "1\t03/13/2026 00:00").get(0)).isEqualTo(day("03-04"));
    assertRefused(table("13/04/2026", "04/13/2026"), AUTO, "line 3", "day first");
  }

  @Test
  void aFormatSettlesTheRest() throws IOException {
    assertThat(times(table("03/04/2026"), format("dmy"))).containsExactly(day("04-03"));
    assertThat(times(table("03/04/2026"), format("MM/dd/yyyy"))).containsExactly(day("03-04"));
    assertThat(times(table("46095.9999421296"), format("excel"))).containsExactly(T);
    assertRefused(table("03/04/2026 10:30"), format("dd/MM/yyyy hh:mm"), "line 2", "HH");
    assertRefused(table("03/04/2026", "30/02/2026"), format("dd/MM/yyyy"), "line 3");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> times(table("1"), format("%Y-%m-%d")))
        .withMessageContaining("strftime");
  }

  @Test
  void weeksAreThoseOfIso8601() throws IOException {
    assertThat(times(table("2026-W11-6 23:59:55"), format("YYYY-'W'ww-e HH:mm:ss")))
        .containsExactly(T);
    assertThat(times(table("2025-W01-1", "2020-W53-7"), format("YYYY-'W'ww-e")))
        .containsExactly(1735516800000L, 1609632000000L);
  }

  @ParameterizedTest
  @CsvSource({
    "2026-03-15 07:59:55 CST, Asia/Shanghai",
    "2026-03-14 17:59:55 CST, America/Chicago",
    "2026-03-14 18:59:55 EST, UTC",
    "2026-03-14 23:59:55 UTC, Asia/Tokyo",
    "2026-03-15 00:59:55 Europe/Berlin, Asia/Tokyo"
  })
  void aPatternsZoneNameIsReadLikeAnyOther(String value, ZoneId zone) throws IOException {
    assertThat(times(table(value), AUTO.withSpelling(null, "yyyy-MM-dd HH:mm:ss z", zone)))
        .containsExactly(T);
  }

  @Test
  void aUnitAdmitsNumbersOfAnySizeAndFloorsThem() throws IOException {
    ReadOptions micros = column("time").withSpelling(EpochUnit.MICROSECONDS, null, null);
    assertThat(times(table("0", "1999", "-1500", "-2"), micros)).containsExactly(0L, 1L, -2L, -1L);
    assertRefused(table("9".repeat(25)), micros, "too large");
  }

  @Test
  void aZoneAppliesOnlyWhereNoneIsGiven() throws IOException {
    ReadOptions berlin = AUTO.withSpelling(null, null, ZoneId.of("Europe/Berlin"));
    assertThat(times(table("2026-03-15 00:59:55", "2026-03-14 23:59:55Z"), berlin))
        .containsExactly(T, T);
    assertRefused(table("2026-10-25 02:30:00"), berlin, "line 2", "twice", "--zone +01:00");
    assertRefused(table("2026-03-29 02:30:00"), berlin, "line 2", "does not exist");
    ReadOptions chicago = AUTO.withSpelling(null, null, ZoneId.of("America/Chicago"));
    assertThat(times(table("2026-03-14 18:59:55 CDT"), chicago)).containsExactly(T);
  }

  private static long day(String monthAndDay) {
    return Instant.parse("2026-" + monthAndDay + "T00:00:00Z").toEpochMilli();
  }
}
