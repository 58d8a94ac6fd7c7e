package io.tidemark.traces;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.traces.Traces.AUTO;
import static io.tidemark.traces.Traces.T;
import static io.tidemark.traces.Traces.assertRefused;
import static io.tidemark.traces.Traces.column;
import static io.tidemark.traces.Traces.format;
import static io.tidemark.traces.Traces.times;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.traces.source.ReadOptions;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LogTest {
  private static final long IN_2001 = 984614395000L;
  private static final String TRACE =
      """
      java.io.IOException: no reply, gave up; the deadline was 2026-03-14 20:00:00
      \tat a.B.run(B.java:1)
          2026-03-14 20:00:00 was the deadline
      """;

  /** Three records, whose seconds stand in the place of $S and milliseconds in that of $F. */
  private static String log(String line, String between) {
    return record(line, "55", "900")
        + between
        + record(line, "51", "050")
        + record(line, "59", "100");
  }

  private static String record(String line, String seconds, String millis) {
    String epoch = String.valueOf(T / 1000 - 55 + Integer.parseInt(seconds));
    return line.replace("$S", seconds).replace("$F", millis).replace("$E", epoch) + "\n";
  }

  private static List<Long> expected(String line, long at55) {
    return line.contains("$F")
        ? List.of(at55 + 900, at55 - 3950, at55 + 4100)
        : List.of(at55, at55 - 4000, at55 + 4000);
  }

  private static Cursor readAll(String text, ReadOptions options) throws IOException {
    try (Cursor reader = Traces.open(text, options)) {
      while (reader.next()) {
        assertThat(reader.line()).isPositive();
      }
      return reader;
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-03-14 23:59:$S,$F INFO [main] a.B: up",
        "2026-03-14 23:59:$S,$F - INFO  [main:a.B@1] - one, two; three",
        "2026-03-14 23:59:$S,$F,INFO,all is well",
        "2026-03-14 23:59:$S GET",
        "2026-03-14 23:59:$S, Info      CBS    Loaded \"a\", then b",
        "2026-03-14 23:59:$S INFO order,1700000001,paid",
        "2026-03-14 23:59:$S INFO due at 2027-01-01 00:00:00",
        "[2026-03-14 23:59:$S,$F] INFO [Log partition=a-0, dir=/d] Rolled (kafka.log.Log)",
        "2026-03-15 00:59:$S.$F CET [71] LOG:  statement: select 1, 2;",
        "2026-03-14 20:59:$S.$F -03 [71] LOG:  checkpoint starting",
        "2026/03/14 23:59:$S [error] 7#7: *1 open() failed, client: 192.0.2.1, server: a",
        "[Sat Mar 14 23:59:$S 2026] [notice] child up",
        "[Sat Mar 14 23:59:$S.$F123 2026] [core:error] [pid 7] no file",
        "192.0.2.1 - - [14/Mar/2026:16:59:$S -0700] \"GET /a HTTP/1.1\" 200 1773532795",
        "192.0.2.1 - al [14/Mar/2026:23:59:$S +0000] \"GET /\" 200 1 \"-\" \"A (B, like C; D)\"",
        "79a5 bucket [14/Mar/2026:23:59:$S +0000] 192.0.2.3 79a5 3E57 REST.GET.OBJECT - \"GET /\"",
        "<34>1 2026-03-15T05:29:$S.$F+05:30 host app - ID47 [a@1 b=\"c\"] up",
        "2026-03-14T23:59:$S.$F123456Z stdout F {\"ts\":\"2020-01-01T00:00:00Z\",\"a\":1}",
        "web_1  | {\"level\":\"info\",\"time\":\"2026-03-14T23:59:$S.$FZ\"}",
        "level=info ts=2026-03-14T23:59:$S.$FZ until=2027-01-01T00:00:00Z id=1700000001",
        "time=\"2026-03-14 23:59:$S\" level=info msg=\"a, b\"",
        "\33[2m2026-03-14 23:59:$S.$F\33[0;39m \33[32m INFO\33[0;39m up",
        "INFO  [main] 2026-03-14 23:59:$S,$F A.java:1 - up",
        "INFO:root:2026-03-14 23:59:$S,$F:up",
        "[INFO 2026-03-14 23:59:$S web:1] up",
        "a.log.1.2026-03-01_13:53:08 2026-03-14 23:59:$S.$F 25746 INFO nova [req-1 - -] up",
        "- $E 2026.03.14 R02-M1 2026-03-14-22.59.$S.675872 R02-M1 RAS KERNEL INFO parity",
        "- $E 2026.03.14 dn228 Mar 14 15:59:$S dn228/dn228 crond[2915]: closed",
        "134681 node-246 unix.hw state_change $E 1 Component is down",
        "20260314-23:59:$S:$F|Step_LSC|30002312|onStandStepChanged 3579",
        "[$E] SERVICE ALERT: a;b;OK",
        "type=SYSCALL msg=audit($E.$F:24287): arch=c000003e",
        "Mar\u00a014, 2026 11:59:$S\u202fPM org.a.B start",
        "1:M 14 Mar 2026 23:59:$S.$F * Ready",
        "Mar 14, 2026 11:59:$S PM org.a.B start",
      })
  void readsTheTimeAtItsPlaceWithOrWithoutAStackTrace(String line) throws IOException {
    assertThat(times(log(line, ""))).isEqualTo(expected(line, T));
    assertThat(times(log(line, TRACE))).isEqualTo(expected(line, T));
    assertThat(readAll(log(line, TRACE), AUTO).trace.warnings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Mar 14 23:59:$S host sshd[1]: failure; logname= uid=0",
        "<34>Mar 14 23:59:$S host su: failed",
        "03-14 23:59:$S.$F  1702  2395 D WindowManager: a, b",
        "[03.14 23:59:$S] chrome.exe - proxy:5070 open",
        "I0314 23:59:$S.$F456       1 main.go:1] up",
      })
  void readsALogWithoutYears(String line) throws IOException {
    assertThat(times(log(line, TRACE))).isEqualTo(expected(line, IN_2001));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          260314 2359$S 148 INFO dfs.DataNode: up    | yyMMdd HHmmss
          260314 2359$S 148 INFO dfs.DataNode: up    | ymd
          26/03/14 23:59:$S INFO executor.Backend: a | ymd
          host a 2026.073 23h59m$S up, running       | yyyy.DDD HH'h'mm'm'ss
          id=1 date=2026-03-14 time=23:59:$S a=b     | yyyy-MM-dd 'time='HH:mm:ss
          """)
  void aFormatWorksInsideALine(String line, String format) throws IOException {
    assertThat(times(log(line, TRACE), format(format))).isEqualTo(expected(line, T));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-03-14 23:59:$S,200,GET",
        "2026-03-14 23:59:$S,New York,5",
        "report of 2020-01-01 10:00:00 sent;$E",
        "200 OK,2026-03-14 23:59:$S",
      })
  void aTableWithAHeaderIsNoLog(String line) throws IOException {
    String header = line.contains(";") ? "a;b\n" : line.startsWith("200") ? "a,b\n" : "a,b,c\n";
    assertThat(times(header + log(line, ""))).isEqualTo(expected(line, T));
    assertThat(readAll(header + log(line, ""), AUTO).trace.notes().get(0)).contains("header");
  }

  @Test
  void aTableWithoutAHeaderKeepsItsColumnsAndItsBadRows() throws IOException {
    assertThat(times(log("2026-03-14 23:59:$S,200,GET", ""))).startsWith(T);
    assertRefused(log("2026-03-14 23:59:$S,New York", "soon,Rome\n"), AUTO, "line 2", "'soon'");
    assertRefused("Made 2026-03-14 10:00:00\nname,price\ntea,3\nmilk,2", AUTO, "no column holds");
    String late = "2026-03-14 23:59:55|a|all is well\n".repeat(300) + "2026-03-14 23:59:55|a|b|c";
    assertThat(times(late)).hasSize(301);
  }

  @Test
  void aFirstFieldThatIsPaddedOnItsLeftIsNoIndentation() throws IOException {
    String text =
        record("    INFO 2026-03-14 23:59:$S up", "55", "")
            + record("CRITICAL 2026-03-14 23:59:$S it is down", "51", "")
            + TRACE
            + record("    INFO 2026-03-14 23:59:$S up", "59", "");
    assertThat(times(text)).containsExactly(T, T - 4000, T + 4000);
    String astray = text + record("       due 2026-03-14 23:59:$S", "59", "");
    assertThat(times(astray)).hasSize(3);
    assertThat(readAll(astray, AUTO).trace.warnings())
        .singleElement()
        .asString()
        .contains("line 7");
  }

  @Test
  void aWrongClockAmongEpochTimesIsARecord() throws IOException {
    assertThat(times(log("$E is up", "2773532795 is far ahead\n"))).contains(2773532795000L);
  }

  @Test
  void aTableWithoutAHeaderKeepsItsUntimedRows() throws IOException {
    assertThat(times(log("$E a 5 GET", "-1 a 5 GET\n")))
        .containsExactly(T, NO_TIME, T - 4000, T + 4000);
    assertThat(times(log("p 7 2026-03-14T23:59:$SZ ok", "p 7 NA ok\n"))).hasSize(4);
    assertThat(times(log("2026-03-14T23:59:$SZ,p,some text,x", ",p,some text\n"))).hasSize(4);
    assertRefused(log("1773532800 $E GET /a", ""), AUTO, "--time-column");
  }

  @Test
  void aKeyCanBeNamedInALogThatLooksLikeATable() throws IOException {
    String text = log("2026-03-14T23:59:$SZ\tINFO\tregion=eu", "");
    assertThat(readAll(text, AUTO.withColumns(null, null, "region")).trace.partitionNames())
        .containsExactly("eu");
    assertThat(times(log("time=23:59:$S eventtime=$E a=b", ""), Traces.column("eventtime")))
        .containsExactly(T, T - 4000, T + 4000);
  }

  @Test
  void aDateThatAFewMessagesQuoteIsNotTheRecordsTime() {
    String block =
        "12:00:00 INFO due 2026-09-01T00:00:00Z\n" + "12:00:01 INFO all is up\n".repeat(9);
    assertRefused(block.repeat(4), AUTO, "a time of day and no date");
  }

  @Test
  void jsonOnLinesOfItsOwnBelongsToTheRecordBefore() throws IOException {
    String line = "2026-03-14 23:59:$S INFO got\n{\"a\":1}\n{\"id\":1700000001}";
    assertThat(times(log(line, ""))).isEqualTo(expected(line, T));
    String banner = "2020-01-01 00:00:00 INFO starting\n" + log("{\"t\":$E}", "");
    assertThat(times(banner, AUTO.skippingBadRows())).isEqualTo(expected("", T));
  }

  @Test
  void theNotesCountTheJoinedLines() throws IOException {
    assertThat(readAll(log("2026-03-14 23:59:$S INFO up", TRACE), AUTO).trace.notes())
        .contains("lines without a time, joined to the record before: 3");
  }

  @Test
  void anAccessLogsTimeMayMove() throws IOException {
    String line = "192.0.2.1 - - [14/Mar/2026:23:59:$S +0000] \"GET /\" 200 1";
    assertThat(times(log(line, "192.0.2.9, " + record(line, "55", ""))))
        .containsExactly(T, T, T - 4000, T + 4000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
          Mar 14 23:59:$S h$S app: up                       ! 2    ! h55
          2026-03-14 23:59:$S INFO [pool $S] up             ! 3    ! pool 55
          2026-03-14 23:59:$S,$F|web $S|a b                 ! 2    ! web 55
          ts=$E msg="on host=x now" host="web $S" level=ok  ! host ! web 55
          """)
  void anotherPartIsNamedByItsNumberOrKey(String line, String name, String first)
      throws IOException {
    assertThat(readAll(log(line, TRACE), AUTO.withColumns(null, null, name)).trace.partitionNames())
        .hasSize(3)
        .startsWith(first);
    try (Cursor reader = Traces.open(log(line, TRACE), AUTO.withKeyColumn(name))) {
      assertThat(reader.next()).isTrue();
      long key = reader.key();
      assertThat(reader.next()).isTrue();
      assertThat(reader.key()).isNotEqualTo(key);
    }
  }

  @Test
  void oneOfTwoTimesMayBeTheArrival() throws IOException {
    String text = log("job end=2026-03-15T00:00:00Z start=2026-03-14T23:59:$SZ", "");
    try (Cursor reader = Traces.open(text, AUTO.withColumns(null, "end", null))) {
      assertThat(reader.next()).isTrue();
      assertThat(reader.time()).isEqualTo(T);
      assertThat(reader.arrival()).isEqualTo(T + 5000);
    }
    assertThat(times(text + "job end=2026-03-15T00:00:00Z\n", column("start"))).endsWith(NO_TIME);
  }

  @Test
  void aChangeOfSpellingIsNeverSilent() throws IOException {
    String start = "2026-03-14 23:59:55 INFO up\n".repeat(3);
    String other = start + "14/Mar/2026:23:59:56 INFO up\n";
    assertThat(times(other)).endsWith(T + 1000);
    for (String text :
        List.of(other, start + "14 févr. 2026 23:59:56 up\n", start + "1773532796 INFO up\n")) {
      assertThat(readAll(text, AUTO).trace.warnings())
          .singleElement()
          .asString()
          .contains("line 4");
    }
    String moved = start + "INFO [a thread's long name] 2026-03-14 23:59:56 up\n".repeat(3);
    assertThat(readAll(moved, AUTO).trace.warnings()).singleElement().asString().contains("line 4");
    assertRefused(start + "Mar 14 23:59:56 INFO up\n", AUTO, "line 4", "has no year");
    assertRefused(log("ts=$E a=b c=d e=f", "ts=soon a=b\n"), AUTO, "line 2", "'soon'");
  }

  @Test
  void readsZeek() throws IOException {
    String text =
        """
        #separator \\x09
        #empty_field\t(empty)
        #unset_field\tnone!
        #open\t2026-03-14-12-00-00
        #fields\tts\thost\tseen
        #types\ttime\tstring\ttime
        1773532795.250000\t"a, b\t1700000000.0
        none!\t(empty)\t1700000000.0
        #close\t2026-03-14-12-01-00
        """;
    assertThat(times(text)).containsExactly(T + 250, NO_TIME);
    assertThat(times(text.replace("\\x09", "|").replace('\t', '|')))
        .containsExactly(T + 250, NO_TIME);
    assertThat(readAll(text, AUTO.withColumns(null, null, "host")).trace.partitionNames())
        .containsExactly("\"a, b", "");
    assertRefused(text + "17735", AUTO, "line 10", "1 fields");
  }

  @ParameterizedTest
  @ValueSource(chars = {' ', '\t'})
  void readsW3cFieldsThatChangeMidway(char separator) throws IOException {
    String text =
        """
        #Version: 1.0
        #Date: 2026-03-14 00:00:00
        #Fields: date time s-ip time-taken
        2026-03-14~23:59:55~a~15
        #Fields: s-ip cs(Referer) date time
        b~"x y"~2026-03-14~23:59:51
        """
            .replace('~', separator);
    assertThat(times(text)).containsExactly(T, T - 4000);
    assertThat(times(text, column("time"))).containsExactly(T, T - 4000);
    assertThat(readAll(text, AUTO.withColumns(null, null, "s-ip")).trace.partitionNames())
        .containsExactly("a", "b");
  }
}
