package io.tidemark.traces;

import static io.tidemark.traces.Traces.AUTO;
import static io.tidemark.traces.Traces.T;
import static io.tidemark.traces.Traces.assertRefused;
import static io.tidemark.traces.Traces.times;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.traces.source.EpochUnit;
import io.tidemark.traces.source.ReadOptions;
import java.io.IOException;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each refusal's hint is followed. A tilde ends a line, and $ is the time T. */
class RemedyTest {
  private static String text(String text) {
    return text.replace('~', '\n').replace("$", "" + T);
  }

  private static ReadOptions with(ReadOptions base, @Nullable String flags) {
    ReadOptions o = base;
    for (String flag : flags == null ? new String[0] : flags.split(" (?=--)", -1)) {
      String value = flag.substring(flag.indexOf(' ') + 1).replaceAll("^'|'$", "");
      o =
          switch (flag.split(" ", 2)[0]) {
            case "--time-column" -> o.withColumns(value, null, o.partitionColumn());
            case "--partition-column" -> o.withColumns(o.timeColumn(), null, value);
            case "--time-format" -> o.withSpelling(null, value, o.zone());
            case "--time-unit" ->
                o.withSpelling(
                    value.equals("s") ? EpochUnit.SECONDS : EpochUnit.MILLISECONDS, null, null);
            case "--zone" -> o.withSpelling(null, o.timeFormat(), ZoneId.of(value));
            case "--skip-bad-rows" -> o.skippingBadRows();
            default -> throw new IllegalArgumentException(flag);
          };
    }
    return o;
  }

  /** Without a cell of its own, what is done is the hint, word for word. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a,b~1700000000000,$ | | choose one with --time-column | --time-column b | 0
          a,b~1,5 | | no column holds times | --time-column b --time-unit ms | -1773532794995
          a,b~x,46095.9999421296 | | excel for day numbers | --time-format excel | 0
          phone,time~2025557438,2026.073 23h59 | | named like one | --time-format yyyy.DDD HH'h'mm | -55000
          t,t~1,$ | --time-column t | '2: t' | --time-column 2 | 0
          a,t~1,$ | --time-column u | there are 'a', 't' | --time-column t | 0
          t~202603142359 | | --time-format yyyyMMddHHmm | | -55000
          t~202603142359 | | --time-unit ms | | -1570929652641
          t~03/04/2026 23:59:55 | | --time-format mdy | | -864000000
          t~04/03/2026 23:59:55 | | --time-format dmy | | -864000000
          d,t~26/03/14,23:59:55 | | --time-format ymd | | 0
          d,t~14/03/26,23:59:55 | | --time-format dmy | | 0
          d,t~260314,235955 | | --time-format ymd | | 0
          26/03/14 23:59:55 INFO up | | --time-format ymd | | 0
          t~03/14/2026 23:59:55 | --time-format dmy | --time-format mdy | | 0
          t~2026-14-03 23:59:55 | --time-column t | another order | --time-format yyyy-dd-MM HH:mm:ss | 0
          t~14/03/2026 23:59 | --time-column t --time-format dd/MM/yyyy mm:ss | HH the hour | --time-format dd/MM/yyyy HH:mm | -55000
          d,a,b,c~2026-03-14,x,23:59:55,0:30 | | --time-column 'd+b' | | 0
          t~2026-03-14 17:59:55 CST | | --zone America/Chicago | | 0
          t~2026-03-15 07:59:55 CST | --time-format yyyy-MM-dd HH:mm:ss z | --zone Asia/Shanghai | | 0
          2026-03-15 05:29:55 IST [7] LOG: up | | --zone Asia/Kolkata | | 0
          t~2026-03-29 02:00:00 | --zone Europe/Berlin | --zone +01:00 | | 1213205000
          t~$~$~5 | | --time-unit ms | | 0 0 -1773532794995
          t~$~$~1773532795 | | --skip-bad-rows | | 0 0
          t~$~soon~$ | | --skip-bad-rows | | 0 0
          a,t~1,$~2~3,$ | | --skip-bad-rows | | 0 0
          a,t~1,$~2,3,$~3,$ | | --skip-bad-rows | | 0 0
          t~2026-03-14 23:59:55~2026-03-14 23:59:55~2026-03-14 23:59:55~2026-03-14 | | --skip-bad-rows | | 0 0 0
          2026-03-14 23:59:55,250 a b~ at c~2026-03-14 29:00:00,000 a b | | --skip-bad-rows | | 250
          h2 2026-03-14T23:59:55Z app 2026-03-14T23:59:50Z ok | | --time-column 2 | | 0
          2026-03-14 23:59:50 2026-03-14 23:59:55 job done | | '2: 2026-03-14 23:59:55' | --time-column 2 | 0
          up 2026-03-14 23:59:55 a b | --time-column when | '2: 2026 | --time-column 2 | 0
          2026-03-14 23:59:55 web up | --partition-column host | '2: web' | --partition-column 2 | 0
          """)
  void theHintGivesTheRightTimes(
      String file, @Nullable String flags, String hint, @Nullable String done, String afterT)
      throws IOException {
    ReadOptions first = with(AUTO, flags);
    assertRefused(text(file), first, hint);
    assertThat(times(text(file), with(first, done == null ? hint : done)))
        .map(time -> String.valueOf(time - T))
        .containsExactly(afterT.split(" ", -1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "t~03/03/2026 10:00~03/04/2026 10:00",
        "t~2026-03-14 10:00 UTC~2026-03-14 10:00 CST"
      })
  void soundRowsAreNeverSkipped(String file) {
    assertThatThrownBy(() -> times(text(file))).hasMessageNotContaining("--skip-bad-rows");
    assertRefused(text(file), AUTO.skippingBadRows(), "line 3", "ambiguous");
  }

  @Test
  void aLogOfClockTimesIsReadOnceItHasADate() throws IOException {
    String log = "00:00:05.250 [main] INFO up\n00:00:01.000 [main] INFO on\n";
    assertRefused(log, AUTO, "sed 's/^[0-9]/2000-01-01 &/'");
    assertThat(times(log.replaceAll("(?m)^[0-9]", "2000-01-01 $0")))
        .containsExactly(946684805250L, 946684801000L);
  }

  @Test
  void aHintShowsWhatItWouldGive() {
    assertRefused("t\n17/06/30 10:00", AUTO, "ymd for 30 June 2017", "dmy for 17 June 2030");
    assertThatThrownBy(() -> times("t\n03/04/2026 10:00")).hasMessageNotContaining("ymd");
    assertRefused(text("t~$~$~1773532795"), AUTO, "mend the row", "means 1970-01-21");
  }

  @Test
  void theColumnsThatAWarningNamesCanBeJoined() throws IOException {
    String zoned = "t,tz\n2026-03-15 00:59:55,Europe/Berlin";
    try (Cursor reader = Traces.open(zoned, AUTO)) {
      assertThat(reader.trace.warnings().get(0)).contains("--time-column 't+tz'");
    }
    assertThat(times(zoned, with(AUTO, "--time-column 't+tz'"))).containsExactly(T);
    ReadOptions hours = with(AUTO, "--time-column d+h --time-format yyyy-MM-dd HH");
    assertThat(times("d,x,h\n2026-03-15,a,00", hours)).containsExactly(T + 5000);
  }
}
