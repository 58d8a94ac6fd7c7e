package io.tidemark.connectors.kafka;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.workloads.trace.ReadOptions;
import io.tidemark.workloads.trace.TraceReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TopicSourceTest {
  private static final long T = 1773532795000L;
  private static final String JSON = "{\"meta\":{\"at\":" + (T - 9) + "},\"shop\":\"a\"}";
  private static final ReadOptions AUTO = ReadOptions.defaults();
  private static final ReadOptions BY_PAYLOAD = AUTO.withColumns("meta.at", null, null);

  private static TraceReader open(FakeTopic topic, ReadOptions given) throws IOException {
    ReadOptions options = KafkaTopic.withDefaultColumns(given);
    return TraceReader.of(
        new TopicSource(topic.fetcher(1 << 20), 9999, false, options), "t", options);
  }

  private static List<Long> read(
      FakeTopic topic, ReadOptions options, ToLongFunction<TraceReader> what) throws IOException {
    List<Long> values = new ArrayList<>();
    try (TraceReader reader = open(topic, options)) {
      while (reader.next()) {
        values.add(what.applyAsLong(reader));
      }
    }
    return values;
  }

  private static FakeTopic holding(String... payloads) {
    FakeTopic topic = new FakeTopic(3);
    for (int i = 0; i < payloads.length; i++) {
      topic.send(1, T + i, payloads[i], payloads[i]);
    }
    return topic;
  }

  @Test
  void theBrokersTimeIsTheEventTimeOrElseTheArrival() throws IOException {
    assertThat(read(holding(JSON, null), AUTO, TraceReader::time)).containsExactly(T, T + 1);
    assertThat(read(holding(JSON), AUTO.withColumns("Timestamp", null, null), TraceReader::arrival))
        .containsExactly(NO_TIME);
    ReadOptions options = AUTO.withColumns("value.meta.at", null, null);
    assertThat(
            read(
                holding(null, JSON, "", "null", "\357\273\277 " + JSON),
                options,
                TraceReader::time))
        .containsExactly(NO_TIME, T - 9, NO_TIME, NO_TIME, T - 9);
    assertThat(read(holding(JSON, null), options, TraceReader::arrival)).containsExactly(T, T + 1);
  }

  @Test
  void eachElementAtAStarArrivesWithItsRecord() throws IOException {
    String batch = "{\"e\":[\n{\"t\":" + (T - 2) + "},\n{\"t\":" + (T - 1) + "}]}";
    ReadOptions star = AUTO.withColumns("value.e.*.t", null, null);
    assertThat(read(holding(batch, batch), star, TraceReader::time))
        .containsExactly(T - 2, T - 1, T - 2, T - 1);
    assertThat(read(holding(batch, batch), star, TraceReader::arrival))
        .containsExactly(T, T, T + 1, T + 1);
    ReadOptions bare = AUTO.withColumns("value.*.t", null, null);
    assertThat(read(holding("[{\"t\":" + T + "}]"), bare, TraceReader::time)).containsExactly(T);
    assertThat(read(holding(batch, batch), star, TraceReader::line))
        .containsExactly(1L, 1L, 2L, 2L);
  }

  @Test
  void partitionsAreKnownBeforeTheFirstRecordUnlessAnotherColumnGivesThem() throws IOException {
    try (TraceReader reader = open(holding(JSON), AUTO)) {
      assertThat(reader.partitionNames()).containsExactly("0", "1", "2");
      assertThat(reader.next()).isTrue();
      assertThat(reader.partition()).isEqualTo(1);
    }
    try (TraceReader reader = open(holding(JSON), AUTO.withColumns(null, null, "value.shop"))) {
      assertThat(reader.next()).isTrue();
      assertThat(reader.partitionNames()).containsExactly("a");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"\0\0\0\0\7\2BYTES", "\0\0\0\0\7{\"BYTES\":1}", "\n{\b\226BYTES", "<BYTES/>"})
  void otherPayloadsLeaveOnlyTheBrokersTime(String payload) throws IOException {
    FakeTopic refused = holding(payload, null);
    assertThatThrownBy(() -> open(refused, BY_PAYLOAD))
        .hasMessageContainingAll("only the broker's time", "leave out", "'meta.at'")
        .hasMessageNotContaining("BYTES");
    assertThat(refused.closed()).isTrue();
    assertThat(read(holding(payload, null), AUTO, TraceReader::time)).containsExactly(T, T + 1);

    ReadOptions options = AUTO.withColumns("value.meta.at", null, null);
    assertThatThrownBy(() -> read(holding(JSON, payload), options, TraceReader::time))
        .hasMessageContainingAll("offset 1 of partition 1", "not a JSON object", "--skip-bad-rows")
        .hasMessageNotContaining("BYTES");
    assertThat(read(holding(JSON, payload), options.skippingBadRows(), TraceReader::time))
        .containsExactly(T - 9);
  }

  @Test
  void keysOfAnyKindAreToldApart() throws IOException {
    String lengthy = "x".repeat(600);
    String[] keys = {"\377", "\376", "a", "a ", JSON, "{}", lengthy, lengthy + "y", "\377"};
    List<Long> hashes = read(holding(keys), AUTO.withKeyColumn("key"), TraceReader::key);
    assertThat(hashes.subList(0, 8)).doesNotHaveDuplicates().startsWith(hashes.get(8));
  }

  @Test
  void anEmptyTopicIsRefused() {
    assertThatThrownBy(() -> open(holding(), AUTO)).hasMessageContaining("no committed record");
  }
}
