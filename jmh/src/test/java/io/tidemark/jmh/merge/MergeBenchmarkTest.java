package io.tidemark.jmh.merge;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MergeBenchmarkTest {
  @ParameterizedTest
  @ValueSource(strings = {"round-robin", "random", "stalled"})
  void everySubjectPassesItsChecksAndEmitsTheSame(String order) throws Exception {
    Set<Long> sums = new HashSet<>();
    for (String merger : List.of("buffered", "tournament", "flink", "jet")) {
      MergeBenchmark benchmark = new MergeBenchmark();
      benchmark.merger = merger;
      benchmark.inputs = 16;
      benchmark.order = order;
      benchmark.setUp();
      long sum = 0;
      for (int sent = 0; sent < MergeStream.CYCLE; sent += MergeBenchmark.BLOCK) {
        sum += benchmark.merge();
      }
      benchmark.tearDown();
      sums.add(sum);
    }
    assertThat(sums).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"round-robin, 131072, 131072", "random, 4, 40", "stalled, 0, 0"})
  void theOutputStillMovesInALaterCycle(String order, int least, int most) throws Exception {
    MergeStream stream = new MergeStream(order, 16_384);
    MergeSubject subject = MergeSubject.create("tournament", 16_384);
    int moves = 0;
    for (long position = stream.open(subject); position < 3L * MergeStream.CYCLE; position++) {
      long emitted = subject.accept(stream.sender(position), position);
      moves += emitted != NO_TIME && position >= 2L * MergeStream.CYCLE ? 1 : 0;
    }
    assertThat(moves).isBetween(least, most);
  }

  @Test
  void aWrongSubjectIsCaughtBeforeAndAfterTiming() throws Exception {
    MergeStream stream = new MergeStream("random", 16);
    MergeSubject right = MergeSubject.create("tournament", 16);
    MergeSubject deafToOne = (input, w) -> input == 3 && w >= 0 ? NO_TIME : right.accept(input, w);
    assertThatIllegalStateException().isThrownBy(() -> stream.open(deafToOne));

    MergeSubject skipped = MergeSubject.create("tournament", 16);
    long next = stream.open(skipped);
    assertThatIllegalStateException().isThrownBy(() -> stream.checkAt(next + 1000, skipped));
  }

  @Test
  void unknownParametersAreRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> MergeSubject.create("kafka", 2))
        .withMessageContaining("kafka");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new MergeStream("sorted", 2))
        .withMessageContaining("sorted");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new MergeStream("random", 1))
        .withMessageContaining("inputs");
  }
}
