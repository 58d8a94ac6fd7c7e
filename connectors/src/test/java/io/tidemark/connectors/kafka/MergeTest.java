package io.tidemark.connectors.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.traces.source.TraceException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class MergeTest {
  private static List<Long> times(Fetcher fetcher, long maxRecords) throws TraceException {
    Merge merge = new Merge(fetcher, false);
    List<Long> times = new ArrayList<>();
    for (TopicRecord record; times.size() < maxRecords && (record = merge.next()) != null; ) {
      times.add(record.brokerTime);
    }
    return times;
  }

  @Test
  void hundredsOfSkewedPartitionsAreMergedInBoundedMemory() throws TraceException {
    FakeTopic topic = new FakeTopic(200);
    Random random = new Random(1);
    for (int time = 0; time < 8000; time++) {
      topic.send(random.nextInt(4) == 0 ? 7 : random.nextInt(199), time, null, "x".repeat(20));
    }
    long memory = 200 * 500;
    Fetcher fetcher = topic.fetcher(memory);
    Merge merge = new Merge(fetcher, false);
    long mostHeld = 0;
    for (int time = 0; time < 8000; time++) {
      assertThat(merge.next().brokerTime).isEqualTo(time);
      if (time % 50 == 0) {
        mostHeld =
            Math.max(mostHeld, fetcher.partitions().stream().mapToLong(Backlog::bytes).sum());
      }
    }
    assertThat(merge.next()).isNull();
    assertThat(mostHeld).isLessThan(2 * memory + 200 * 100);
    assertThat(topic.mostPaused).isEqualTo(8);
  }

  @Test
  void eachPartitionKeepsItsOrderAndTheLowestWinsATie() throws TraceException {
    FakeTopic topic = new FakeTopic(2);
    LongStream.of(5, 2, 9).forEach(time -> topic.send(0, time, null, null));
    LongStream.of(3, 5, 4).forEach(time -> topic.send(1, time, null, null));
    assertThat(times(topic.fetcher(1), 99)).containsExactly(3L, 5L, 2L, 5L, 4L, 9L);
  }

  @Test
  void itEndsAtTheFirstEndOffsetsWhateverLiesAround() throws TraceException {
    FakeTopic topic = new FakeTopic(2).skip(0, 50).send(0, 1, null, "").skip(0, 1).skip(1, 70);
    Fetcher fetcher = topic.fetcher(1000);
    topic.send(0, 2, null, "").send(1, 3, null, "");
    assertThat(times(fetcher, 99)).containsExactly(1L);
  }

  @Test
  void silenceBeforeTheEndIsAnErrorUnlessEnoughWasRead() throws TraceException {
    FakeTopic topic = new FakeTopic(1);
    LongStream.range(0, 30).forEach(time -> topic.send(0, time, null, ""));
    topic.pollsLeft = 1;
    assertThatThrownBy(() -> times(topic.fetcher(9999), 21))
        .isInstanceOf(TraceException.class)
        .hasMessageContainingAll("stopped answering", "offset 20 of 30");
    topic.pollsLeft = 1;
    assertThat(times(topic.fetcher(9999), 20)).hasSize(20);
  }
}
