package io.tidemark.traces;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.traces.Traces.AUTO;
import static io.tidemark.traces.Traces.T;
import static io.tidemark.traces.Traces.assertRefused;
import static io.tidemark.traces.Traces.column;
import static io.tidemark.traces.Traces.times;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A {@code *} in a column's path makes each element a record. */
class StarPathsTest {
  private static final Pattern HINT = Pattern.compile("say --time-column '([^']+)'");

  /** An apostrophe stands for a quote, a tilde for a line's end, and $0 to $2 for times. */
  private static String json(String text) {
    return Pattern.compile("\\$(\\d)")
        .matcher(text.replace('\'', '"').replace('~', '\n'))
        .replaceAll(second -> "" + (T + 1000L * Integer.parseInt(second.group(1))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          e.*.t         | {'e':[{'t':$0},{'t':$1}]}~{'e':[]}~null~{'e':[{'t':$2}]}
          e.*.t         | {~'e':[{'t':$0},{'t':$1}]~}~{~'e':[{'t':$2}]~}
          h.h.*.s.t     | {'n':3,'h':{'h':[{'s':{'t':$0}},{'s':{'t':$1}},{'s':{'t':$2}}]}}
          a.*.b.*.t     | {'a':[{'b':[{'t':$0},{'t':$1}]},{'b':[{'t':$2}]}]}~{'a':[]}
          b.*.t         | {'a':[{'b':[{'t':$0},{'t':$1}]},{'b':[{'t':$2}]}]}
          e.*.t         | [{'e':[{'t':$0},{'t':$1}]},{'e':[{'t':$2}]}]
          *.t           | [[{'t':$0},{'t':$1}],[{'t':$2}]]
          *.t           | {'0':{'t':$0},'1':{'t':$1},'2':{'t':$2}}
          time.*        | {'time':{'0':$0,'1':$1,'2':$2}}
          at.*          | {'at':[$0,$1]}~{'at':[$2]}
          r.v.*.0       | {'r':{'v':[[$0,7],[$1,8],[$2,9]]}}
          a.*.t         | {'a':[{'t':$0},{'t':$1},{'t':$2}],'b':[{'x':1}]}
          payload.e.*.t | {'payload':'{\\'e\\':[{\\'t\\':$0},{\\'t\\':$1}]}'}~{'payload':'{\\'e\\':[{\\'t\\':$2}]}'}
          """)
  void theRefusalSuggestsAStarThatWorks(String path, String text) throws IOException {
    Matcher hint = HINT.matcher(catchThrowable(() -> times(json(text))).getMessage());
    assertThat(hint.find()).isTrue();
    assertThat(hint.group(1)).isEqualTo(path);
    assertThat(times(json(text), column(path))).containsExactly(T, T + 1000, T + 2000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          *.t         | [{'t':$0},{'t':$1}]
          *.0         | [[$0,1],[$1,2]]
          *.*.t       | [[{'t':$0}],[{'t':$1}]]
          *.e.*.t     | [{'e':[{'t':$0}]},{'e':[{'t':$1}]}]
          E.*.T       | {'e':[{'t':$0},{'t':$1}]}
          r.1.e.*.t   | {'r':[{'e':[{'t':$2}]},{'e':[{'t':$0},{'t':$1}]}]}
          users.*.t   | {'users':{'ann':{'t':$0},'bob':{'t':$1}}}
          value.*.t   | CreateTime:$2\t[{'t':$0},{'t':$1}]
          """)
  void readsOtherPathsThatAUserMayWrite(String path, String text) throws IOException {
    assertThat(times(json(text), column(path))).containsExactly(T, T + 1000);
  }

  @Test
  void aStartAndAnEndAreOfferedByTheirPlace() throws IOException {
    String pairs = json("[[$0,$2],[$1,$2]]");
    assertThatThrownBy(() -> times(pairs))
        .hasMessageContaining("'0: ")
        .hasMessageNotContaining("*");
    assertThat(times(pairs, column("0"))).containsExactly(T, T + 1000);
    assertRefused(json("{'span':[$0,$2]}~{'span':[$1,$2]}"), AUTO, "name 'span.0', 'span.1'");
  }

  @Test
  void recordsKeyedByTheirIdsGetAStar() throws IOException {
    String text = json("{'e':{'w':{'t':$0},'x':{'t':$1},'y':{'t':$1},'z':{'t':$2}}}");
    assertRefused(text, AUTO, "--time-column 'e.*.t'");
    assertThat(times(text, column("e.*.t"))).hasSize(4);
  }

  @Test
  void elementsShareTheFieldsAroundThemAndKeepTheirLines() throws IOException {
    String text =
        "{'a':[{'b':[~{'t':$0},~{'t':$1}],'p':'x'},{'p':'y','b':[~{}]}],'sent':$2}~"
            + "{'a':[{'b':[~{'t':$2}]}]}";
    List<String> records = new ArrayList<>();
    try (Cursor trace = Traces.open(json(text), AUTO.withColumns("a.*.b.*.t", "sent", "a.*.p"))) {
      while (trace.next()) {
        records.add(
            "%d %s %s %s"
                .formatted(
                    trace.line(),
                    second(trace.time()),
                    second(trace.arrival()),
                    trace.trace.partitionNames().get(trace.partition())));
      }
    }
    assertThat(records).containsExactly("2 0 2 x", "3 1 2 x", "4 - 2 y", "6 2 - ");
  }

  private static String second(long time) {
    return time == NO_TIME ? "-" : "" + (time - T) / 1000;
  }

  @Test
  void aDocumentPastTheLimitOfARecordIsStreamed() throws IOException {
    String padded = "{'pad':'" + "x".repeat(1000) + "','t':$0},";
    String text = json("{'h':{'h':[" + padded.repeat(4200) + "{'t':$1}]}}");
    assertRefused(text, AUTO, "4000000", "--time-column 'h.h.*.t'");
    assertThat(times(text, column("h.h.*.t"))).hasSize(4201).endsWith(T, T + 1000);
  }

  @Test
  void aBrokenLineGivesNoneOfItsElements() throws IOException {
    String text = json("{'e':[{'t':$0}]}~{'e':[{'t':$1},{'t':~{'e':[{'t':$2}]}~{'e':[{'t':$2}]}");
    assertRefused(text, column("e.*.t"), "line 2", "cut short");
    assertThat(times(text, column("e.*.t").skippingBadRows()))
        .containsExactly(T, T + 2000, T + 2000);
  }

  @Test
  void whatGivesNoRecordIsWarnedOf() throws IOException {
    String text = json("{'e':[{'t':$0}]}~{'f':[{'t':$1}]}~{'e':[{'t':$1},{'t':$2}]}");
    assertThat(warnings(text, "e.*.t")).singleElement().asString().contains("1 of", "line 2");
    assertThat(warnings(text, "e.0.t")).singleElement().asString().contains("'e.*.t'");
    assertThat(warnings(json("{'e':[{'t':$0}]}~{'e':[]}"), "e.*.t")).isEmpty();
  }

  private static List<String> warnings(String text, String time) throws IOException {
    try (Cursor trace = Traces.open(text, column(time))) {
      return trace.trace.warnings();
    }
  }

  @Test
  void refusesAPathToNowhereAndTwoArraysAtOnce() {
    String text = json("{'a':[{'t':$0}],'b':[{'p':1}]}~{'a':[{'t':$1}]}");
    assertRefused(text, column("c.*.t"), "'c.*' matches no array", "'a.0.t'");
    assertRefused(text, AUTO.withColumns("a.*.t", null, "b.*.p"), "both", "'a.*'", "'b.*'");
    String crowded = "{\"a\":[" + "1,".repeat(400_000) + "1]}";
    assertRefused(crowded, column("a.*"), "limit of 400000 records");
  }
}
