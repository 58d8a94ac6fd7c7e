package io.tidemark.connectors.kafka;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.core.block.Block;
import io.tidemark.traces.Trace;
import io.tidemark.traces.TraceReader;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TopicRowsTest {
  private static final long T = 1773532795000L;
  private static final String JSON = "{\"meta\":{\"at\":" + (T - 900) + "},\"shop\":\"a\"}";
  private static final ReadOptions AUTO = ReadOptions.defaults();
  private static final ReadOptions BY_PAYLOAD = AUTO.withColumns("meta.at", null, null);

  private static Trace open(FakeTopic topic, ReadOptions given) throws IOException {
    return open(topic, null, given);
  }

  static Trace open(FakeTopic topic, Schemas schemas, ReadOptions given) throws IOException {
    Source source =
        new Source() {
          @Override
          public String name() {
            return "t";
          }

          @Override
          public Rows open(ReadOptions options) throws IOException {
            return new TopicRows(
                new Merge(topic.fetcher(1 << 20), false),
                9999,
                Optional::empty,
                new WireFormat(schemas),
                options);
          }
        };
    return TraceReader.read(source, given);
  }

  private static List<Long> read(
      FakeTopic topic, ReadOptions options, Function<Block, long[]> column) throws IOException {
    List<Long> values = new ArrayList<>();
    try (Trace trace = open(topic, options)) {
      trace.forEach(
          block -> Arrays.stream(column.apply(block), 0, block.size).forEach(values::add));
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
    assertThat(read(holding(JSON, null), AUTO, block -> block.times)).containsExactly(T, T + 1);
    assertThat(
            read(holding(JSON), AUTO.withColumns("Timestamp", null, null), block -> block.arrivals))
        .containsExactly(NO_TIME);
    ReadOptions options = AUTO.withColumns("value.meta.at", null, null);
    assertThat(
            read(
                holding(null, JSON, "", "null", "\357\273\277 " + JSON),
                options,
                block -> block.times))
        .containsExactly(NO_TIME, T - 900, NO_TIME, NO_TIME, T - 900);
    assertThat(read(holding(JSON, null), options, block -> block.arrivals))
        .containsExactly(T, T + 1);
  }

  @Test
  void eachElementAtAStarArrivesWithItsRecord() throws IOException {
    String batch = "{\"e\":[\n{\"t\":" + (T - 200) + "},\n{\"t\":" + (T - 100) + "}]}";
    ReadOptions star = AUTO.withColumns("value.e.*.t", null, null);
    assertThat(read(holding(batch, batch), star, block -> block.times))
        .containsExactly(T - 200, T - 100, T - 200, T - 100);
    assertThat(read(holding(batch, batch), star, block -> block.arrivals))
        .containsExactly(T, T, T + 1, T + 1);
    ReadOptions bare = AUTO.withColumns("value.*.t", null, null);
    assertThat(read(holding("[{\"t\":" + T + "}]"), bare, block -> block.times)).containsExactly(T);
    assertThat(read(holding(batch, batch), star, block -> block.lines))
        .containsExactly(1L, 1L, 2L, 2L);
  }

  @Test
  void partitionsAreKnownBeforeTheFirstRecordUnlessAnotherColumnGivesThem() throws IOException {
    try (Trace trace = open(holding(JSON), AUTO)) {
      assertThat(trace.partitionNames()).containsExactly("0", "1", "2");
      assertThat(trace.iterator().next().partition(0)).isEqualTo(1);
    }
    try (Trace trace = open(holding(JSON), AUTO.withColumns(null, null, "value.shop"))) {
      assertThat(trace.partitionNames()).containsExactly("a");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\0\0\0\0\7\2BYTES", "\n{\b\226BYTES", "<BYTES/>"})
  void otherPayloadsLeaveOnlyTheBrokersTime(String payload) throws IOException {
    FakeTopic refused = holding(payload, null);
    assertThatThrownBy(() -> open(refused, BY_PAYLOAD))
        .hasMessageContainingAll("only the broker's time", "leave out", "'meta.at'")
        .hasMessageNotContaining("BYTES");
    assertThat(refused.closed()).isTrue();
    assertThat(read(holding(payload, null), AUTO, block -> block.times)).containsExactly(T, T + 1);

    ReadOptions options = AUTO.withColumns("value.meta.at", null, null);
    assertThatThrownBy(() -> read(holding(JSON, payload), options, block -> block.times))
        .hasMessageContainingAll("offset 1 of partition 1", "not a JSON object", "--skip-bad-rows")
        .hasMessageNotContaining("BYTES");
    assertThat(read(holding(JSON, payload), options.skippingBadRows(), block -> block.times))
        .containsExactly(T - 900);
  }

  @Test
  void keysOfAnyKindAreToldApart() throws IOException {
    String lengthy = "x".repeat(600);
    String[] keys = {"\377", "\376", "a", "a ", JSON, "{}", lengthy, lengthy + "y", "\377"};
    List<Long> hashes = read(holding(keys), AUTO.withKeyColumn("key"), block -> block.keys);
    assertThat(hashes.subList(0, 8)).doesNotHaveDuplicates().startsWith(hashes.get(8));
  }

  @Test
  void anEmptyTopicIsRefused() {
    assertThatThrownBy(() -> open(holding(), AUTO)).hasMessageContaining("no committed record");
  }
}
