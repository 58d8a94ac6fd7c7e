package io.tidemark.traces;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.traces.Traces.AUTO;
import static io.tidemark.traces.Traces.T;
import static io.tidemark.traces.Traces.assertRefused;
import static io.tidemark.traces.Traces.column;
import static io.tidemark.traces.Traces.times;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.traces.source.EpochUnit;
import io.tidemark.traces.source.ReadOptions;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
  /** Puts two times, a second apart, in the place of $1 and $2. */
  private static String fill(String text) {
    return text.replace("$1", "" + T).replace("$2", "" + (T + 1000));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a|when\r1|$1\r2|$2",
        "a , when\n1 , $1 \n2 , $2",
        "\"a\", \"when\"\n\"x, y\", \"$1\"\n\"z\", \"$2\"",
        "'a','when'\n'x,y','$1'\n'z','$2'",
        "a when\n1 $1\n2 $2",
        "sep=;\na;when\n1,5;$1\n2,5;$2",
        "Report, March\n\na,b,when\n1,2,$1\n\n,,\n1,2,$2",
        "Exported,2026-03-20 10:00\nid,time\n1,$1\n2,$2",
        "Event times\ntimestamp\n$1\n$2",
        "1,$1\n2,$2",
        ",value\n$1,1\n$2,2",
        "time,10,20\n$1,1,2\n$2,1,2",
        "time,load\n,kW\n$1,1\n$2,2",
        "a,when\n1,$1,\n2,$2,,",
        "when,a,b\n$1\n$2,1,2",
        "a,when\n1,$1\na,when\n2,$2",
        "a,when\n\"two\nlines, \"\"quoted\"\"\",$1\n---,$2",
        "a\twhen\n\"so\" he said\t$1\n5\" disk\t$2",
        "# made by hand\na,when\n1,$1\n# a remark\n2,$2",
        " id | when \n----+------\n 1 | $1\n 2 | $2\n(2 rows)",
        "id,when\n---,----\n1,$1\n2,$2\n(2 rows affected)",
        "```csv\na,when\n1,$1\n2,$2\n```",
        "date,clock,v\n2026-03-14,23:59:55,1\n2026-03-14,23:59:56,2",
      })
  void readsATableHoweverItWasSaved(String text) throws IOException {
    assertThat(times(fill(text))).containsExactly(T, T + 1000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Id,Date,Time,Level      | 1,260314,2359$,INFO              | yyMMdd HHmmss
          Id,Date,Time,Pid        | 1,20260314,2359$,2026            |
          Id,Date,Time,Level      | 1,2026-03-14,"23:59:$,000",INFO  |
          Id,Month,Day,Time,Level | 1,Mar,14,23:59:$,INFO            |
          Id,Date,Time,Level      | 1,03-14,23:59:$.000,INFO         |
          Date,Time               | 03-14,23:59:$                    |
          Y,M,D,Time              | 2026,3,14,23:59:$                |
          Month,Day,Time,Year     | Mar,14,23:59:$,2026              |
          Date,H,M,S              | 2026-03-14,23,59,$               | yyyy-MM-dd H m s
          Id,Time,Program         | 1,03.14 23:59:$,a.exe            |
          order_id,created        | 17000000$,2026-03-14T23:59:$Z    |
          """)
  void findsATimeThatIsSpreadOverColumnsOrStandsBesideAnId(
      String header, String row, @Nullable String format) throws IOException {
    String text = header + "\n" + row.replace("$", "55") + "\n" + row.replace("$", "51");
    long first = row.contains("26") ? T : 984614395000L;
    assertThat(times(text, AUTO.withSpelling(null, format, null)))
        .containsExactly(first, first - 4000);
  }

  @Test
  void aCommaInAFileOfOneColumnIsAFraction() throws IOException {
    assertThat(times("time\n2026-03-14 23:59:55,250\n")).containsExactly(T + 250);
    assertThat(times("2026-03-14 23:59:55,250\n")).containsExactly(T + 250);
    assertThat(times("time,id\n2026-03-14 23:59:55,250\n")).containsExactly(T);
    assertRefused("id,time\n1,2026-03-14 23:59:55,250\n", AUTO, "line 2", "3 fields");
  }

  @Test
  void firstRecordsAreNotTakenForTheHeader() throws IOException {
    assertThat(times(fill("name,when\nbob,\nal,NA\ncy,$1"))).containsExactly(NO_TIME, NO_TIME, T);
    assertRefused(fill("name,when\nbob,soon\nal,$1\ncy,$2"), AUTO, "line 2", "'soon'");
    assertRefused(fill("id,when\n1,no time\n2,$1\n3,$2"), AUTO, "line 2", "'no time'");
    ReadOptions millis = AUTO.withSpelling(EpochUnit.MILLISECONDS, null, null);
    assertThat(times("name,when\nbob,5\n\nal,NA\ncy,7", millis)).containsExactly(5L, NO_TIME, 7L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Event Time", "event_time", " EVENTTIME ", "2"})
  void aNameMatchesWhateverItsCaseAndSpaces(String name) throws IOException {
    assertThat(times(fill("sent,Event Time\n$2,$1"), column(name))).containsExactly(T);
  }

  @Test
  void aNameMustMatchOneColumn() {
    assertRefused(fill("a,when\n1,$1"), column("then"), "--time-column 'then'", "'a', 'when'");
    assertRefused(fill("ts,ts\n$1,$2"), column("ts"), "several", "'1: ts', '2: ts'");
  }

  @Test
  void readsArrivalAndPartitionAndCountsPhysicalLines() throws IOException {
    String text = fill("p,at,got\n\"a\nb\",1773532795,$2\n\nc,1773532795,\n\"a\nb\",,$2");
    ReadOptions options =
        AUTO.withColumns(null, "got", "p").withSpelling(EpochUnit.SECONDS, null, null);
    StringBuilder seen = new StringBuilder();
    try (Cursor reader = Traces.open(text, options)) {
      while (reader.next()) {
        seen.append(reader.line()).append(':').append(reader.partition()).append(' ');
        assertThat(reader.time()).isEqualTo(reader.line() == 6 ? NO_TIME : T);
        assertThat(reader.arrival()).isEqualTo(reader.line() == 5 ? NO_TIME : T + 1000);
      }
      assertThat(reader.trace.partitionNames()).containsExactly("a\nb", "c");
    }
    assertThat(seen).hasToString("2:0 5:1 6:0 ");
  }

  @Test
  void aStrayQuoteNeverSwallowsRows() {
    assertRefused(fill("when,a\n$1,x\n$1,\"open\n$2,y\n"), AUTO, "line 3", "never closed");
    assertRefused(fill("when,a\n$1,x\n$1,\"open\n$2,\"y\"\n"), AUTO, "line 3", "quote");
  }

  @Test
  void badRowsAreCountedOnRequest() throws IOException {
    String text = fill("a,when\n1,$1\n2,soon\n3\n4,$2,extra\n5,$2\n6,$2");
    try (Cursor reader = Traces.open(text, AUTO.skippingBadRows())) {
      assertThat(reader.next()).isTrue();
      assertThat(reader.next()).isTrue();
      assertThat(reader.line()).isEqualTo(6);
      assertThat(reader.trace.skippedRows()).isEqualTo(3);
      assertThat(reader.trace.notes()).last().asString().contains("the first is line 3: 'soon'");
    }
    assertRefused("a,when\n1,soon", column("when").skippingBadRows(), "no row could be read");
  }
}
