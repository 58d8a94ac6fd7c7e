package io.tidemark.traces;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.traces.Traces.AUTO;
import static io.tidemark.traces.Traces.T;
import static io.tidemark.traces.Traces.assertRefused;
import static io.tidemark.traces.Traces.column;
import static io.tidemark.traces.Traces.times;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Selection;
import io.tidemark.traces.source.Selection.Condition;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonAndKafkaTest {
  /** An apostrophe stands for a quote, and $1 and $2 for two times a second apart. */
  private static String json(String text) {
    return text.replace('\'', '"').replace("$1", "" + T).replace("$2", "" + (T + 1000));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'t':$1}\r\n\r\n{'x':[1,{'t':5}],'t':'$2'}",
        "{\n 't': $1\n}\n{\n 't': $2\n}",
        "[{'a':{'b':{'t':$1}}},{'a':{'b':{'t':$2}}}]",
        "[\n{'t':$1},\n{'t':$2}\n]",
        "[$1, $2]",
        "[[$1, 0.5], [$2, 0.7]]",
        "{'made':'2026-04-01','events':[{'t':$1},{'t':$2}],'tail':{'t':1}}",
        "% Auto-selecting Consumer mode\n{'t':$1}\n% Reached end of topic\n{'t':$2}",
        "CreateTime:$1\tplain\nLogAppendTime:$2\t\nProcessed a total of 2 messages",
        "CreateTime:$1,k,{'a':1,'b':2}\nCreateTime:$2,k,null",
      })
  void readsEachShape(String text) throws IOException {
    assertThat(times(json(text))).containsExactly(T, T + 1000);
  }

  @Test
  void aNullOrMissingFieldIsUntimedButAnObjectIsNot() throws IOException {
    assertThat(times(json("{'t':null}\n{'t':$1}\n{}"))).containsExactly(NO_TIME, T, NO_TIME);
    assertThat(times(json("null\n{'t':$1}\n{'t':$2}"))).containsExactly(NO_TIME, T, T + 1000);
    assertThat(times(json("NO_TIMESTAMP\tv\nCreateTime:$1\tv\nCreateTime:-1\tv")))
        .containsExactly(NO_TIME, T, NO_TIME);
    assertRefused(json("{'t':$1}\n{'t':$1}\n{'t':{'s':1}}"), AUTO, "line 3", "'{...}'");
    assertRefused(json("{'t':$1}\n{'t':$1,'t':$2}"), AUTO, "line 2", "twice");
  }

  @Test
  void kafkasOwnTimeIsTheDefaultAndThePayloadsCanBeNamed() throws IOException {
    String kcat =
        json("{'topic':'o','partition':0,'offset':1773532795,'ts':$2,'payload':'{\\'at\\':$1}'}");
    assertThat(times(kcat)).containsExactly(T + 1000);
    assertThat(times(kcat, column("payload.at"))).containsExactly(T);

    String console = json("CreateTime:$2\tPartition:7\tOffset:3\tk\t{'at':$1}");
    assertThat(times(console)).containsExactly(T + 1000);
    try (Cursor reader =
        Traces.open(console, AUTO.withColumns("value.at", "timestamp", "partition"))) {
      assertThat(reader.next()).isTrue();
      assertThat(reader.time()).isEqualTo(T);
      assertThat(reader.arrival()).isEqualTo(T + 1000);
      assertThat(reader.trace.partitionNames()).containsExactly("7");
    }
  }

  @Test
  void aBrokenLineIsRefusedOrSkipped() throws IOException {
    String text = json("{'t':$1}\n{'t':17735\n{'t':$2}\n{'t':$2}");
    assertRefused(text, AUTO, "line 2", "cut short", "--skip-bad-rows");
    assertThat(times(text, AUTO.skippingBadRows())).containsExactly(T, T + 1000, T + 1000);
    assertRefused(json("[\n{'t':$1},\n{'t':$2}"), AUTO, "line 3", "cut short");
    assertRefused(json("{'a':[{'t':$1}],'b':[{'t':$2}]}"), AUTO, "'a', 'b'");
    assertRefused("[]", AUTO, "no records");
  }

  @Test
  void aConditionHoldsAfterTheSearchForTheOrderOfDayAndMonth() throws IOException {
    String doubtful = json("{'t':'03/03/2026 10:00:00','op':'r'}\n").repeat(1200);
    String telling = json("{'t':'14/03/2026 23:59:55','op':'c'}\n");
    Selection notRead = new Selection(List.of(new Condition("op", false, "r")), null, null);
    ReadOptions options =
        new ReadOptions(
            null, null, null, null, null, null, null, UTF_8, false, null, null, notRead, false);
    assertThat(times(doubtful + telling, options)).containsExactly(T);
  }
}
