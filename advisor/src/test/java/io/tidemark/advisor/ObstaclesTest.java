package io.tidemark.advisor;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.advisor.Obstacle.Code;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.window.FixedWindows;
import io.tidemark.traces.Trace;
import io.tidemark.traces.source.ReadOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each kind of trace that supports no bound, beside the nearest one that does. */
class ObstaclesTest {
  private static final long T = 1_773_489_600_000L;
  private static final ReadOptions AUTO = ReadOptions.defaults();
  private static final ReadOptions BY_T = AUTO.withColumns("t", null, null);
  private static final Job LATE = Job.of(Engine.TIDEMARK, null);
  private static final Job FLINK = Job.of(Engine.FLINK, FixedWindows.tumbling(10_000));
  private static final Job SPARK = Job.of(Engine.SPARK, FLINK.windows());
  private static final Job STREAMS = Job.of(Engine.KAFKA_STREAMS, FLINK.windows());

  @Test
  void rowsThatWereSortedByTheirTime() throws IOException {
    String sorted = "t,got\n" + rows(i -> at(i) + "," + (at(i) + (i % 7 == 0 ? 9000 : 10)));
    assertThat(obstacle(sorted, BY_T, LATE)).contains(Code.NOT_IN_ARRIVAL_ORDER);
    assertThat(obstacle(sorted, AUTO.withColumns("t", ReadOptions.NONE, null), LATE)).isEmpty();
    assertThat(obstacle("t,got\n" + rows(i -> at(i) + "," + (at(i) + 10)), BY_T, LATE)).isEmpty();
    assertThat(obstacle("t\n" + rows(i -> "" + at(-i)), AUTO, LATE))
        .contains(Code.NOT_IN_ARRIVAL_ORDER);
  }

  @Test
  void rowsThatWereSortedInPiecesOrAreCalmAtFirst() throws IOException {
    IntFunction<String> row = i -> at(i) + "," + (at(i) + (i > 2500 && i % 7 == 0 ? 9000 : 10));
    String calm = "t,got\n" + rows(4000, row);
    String twoFiles = "t,got\n" + rows(4000, i -> row.apply(i < 3000 ? i : i - 20));
    String byKey =
        "t,got\n" + rows(4000, i -> at(i % 40 * 100 + i / 40) + "," + (at(4000) - i % 3));
    for (String sorted : List.of(calm, twoFiles, byKey)) {
      assertThat(obstacle(sorted, BY_T, FLINK)).contains(Code.NOT_IN_ARRIVAL_ORDER);
    }
    String someLate = "t,got\n" + rows(4000, i -> row.apply(i % 100 == 50 ? i - 20 : i));
    assertThat(obstacle(someLate, BY_T, FLINK)).isEmpty();
  }

  @Test
  void aChangeOfTheClocksAmidDisorder() throws IOException {
    Instant night = Instant.parse("2025-10-25T23:00:00Z");
    for (String zone : List.of("Europe/Berlin", "Asia/Tokyo")) {
      Random random = new Random(24);
      IntFunction<String> row =
          i ->
              DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
                  night.plusSeconds(3L * i - random.nextInt(240)).atZone(ZoneId.of(zone)));
      assertThat(obstacle("t\n" + rows(4000, row), AUTO, FLINK))
          .isEqualTo(Optional.of(Code.WRONG_CLOCK).filter(code -> zone.startsWith("Europe")));
    }
  }

  @Test
  void aDumpThatWasSortedIsNotCompacted() throws IOException {
    assertThat(obstacle(rows(i -> kcat(0, i ^ 7, at(i), "{}")), AUTO, LATE))
        .contains(Code.NOT_IN_ARRIVAL_ORDER);
  }

  @Test
  void moreRowsSkippedOrWithAWrongClockThanMayBeLost() throws IOException {
    ReadOptions skipping = AUTO.skippingBadRows();
    assertThat(obstacle("t\n" + rows(i -> i % 100 == 50 ? "x" : "" + at(i)), skipping, LATE))
        .isEmpty();
    assertThat(obstacle("t\n" + rows(i -> i % 80 == 50 ? "x" : "" + at(i)), skipping, LATE))
        .contains(Code.SKIPPED_ROWS);
    assertThat(obstacle("t\n" + rows(i -> "" + at(i % 100 == 50 ? 999_999 : i)), AUTO, LATE))
        .isEmpty();
    assertThat(obstacle("t\n" + rows(i -> "" + at(i % 80 == 50 ? 999_999 : i)), AUTO, LATE))
        .contains(Code.WRONG_CLOCK);
  }

  @Test
  void aCompactedDump() throws IOException {
    assertThat(obstacle(rows(i -> kcat(0, 5L * i, at(i), "{}")), AUTO, LATE))
        .contains(Code.COMPACTED);
    assertThat(obstacle(rows(i -> kcat(0, i + i / 10, at(i), "{}")), AUTO, LATE))
        .as("transactions")
        .isEmpty();
  }

  @Test
  void aPayloadThatCannotBeRead() throws IOException {
    String avro = rows(i -> kcat(0, i, at(i), "\\u0000\\u0000\\u0007a\\u0002b"));
    assertThat(obstacle(avro, AUTO, LATE)).contains(Code.UNREAD_PAYLOAD);
    assertThat(obstacle(avro, AUTO.withColumns("ts", null, null), LATE)).isEmpty();
    assertThat(obstacle(rows(i -> kcat(0, i, at(i), "ping")), AUTO, LATE)).isEmpty();
  }

  @Test
  void anOrderThatTheProducersStampsHideMattersOnlyToSomeJobs() throws IOException {
    String stamped = rows(i -> kcat(i % 2, i / 2, at(i), payload(at(i))));
    ReadOptions byPayload = AUTO.withColumns("payload.at", null, null);
    for (ReadOptions options : List.of(AUTO, byPayload)) {
      assertThat(obstacle(stamped, options, SPARK)).contains(Code.UNKNOWN_ORDER);
      assertThat(obstacle(stamped, options, FLINK.withIdleTimeoutMillis(3000)))
          .contains(Code.UNKNOWN_ORDER);
      assertThat(obstacle(stamped, options, FLINK)).isEmpty();
      assertThat(obstacle(stamped, options, STREAMS)).isEmpty();
    }
    String readAgain = rows(i -> kcat(i % 2, i / 2, at(i) + i % 3, payload(at(i))));
    assertThat(obstacle(readAgain, byPayload, SPARK)).contains(Code.UNKNOWN_ORDER);
    String appended = readAgain.replace("create", "logappend");
    assertThat(obstacle(appended, byPayload, SPARK)).isEmpty();
    String inTransactions = rows(i -> kcat(i % 2, i / 2 + i / 20, at(i) + 700, payload(at(i))));
    assertThat(obstacle(inTransactions, byPayload, FLINK.withIdleTimeoutMillis(60_000)))
        .contains(Code.UNKNOWN_ORDER);
  }

  @Test
  void onePartitionAfterAnother() throws IOException {
    String blocks = "p,t\n" + rows(i -> i / 200 + "," + at(i % 200));
    assertThat(obstacle(blocks, AUTO.withColumns("t", null, "p"), SPARK))
        .contains(Code.UNKNOWN_ORDER);
    assertThat(obstacle(blocks, AUTO.withColumns("t", null, "p"), FLINK)).isEmpty();
  }

  @Test
  void whatTheEngineDoesAtAnyBound() throws IOException {
    String keyless = "k,t\n" + rows(i -> (i % 10 == 0 ? "" : "NA") + "," + at(i));
    assertThat(obstacle(keyless, AUTO.withKeyColumn("k"), STREAMS)).contains(Code.ALWAYS_DROPPED);
    assertThat(obstacle(keyless, AUTO.withKeyColumn("k"), FLINK)).isEmpty();
    assertThat(obstacle(keyless, AUTO, FLINK.withWindows(FixedWindows.tumbling(86_400_000))))
        .contains(Code.NO_WINDOW_CLOSES);
  }

  @Test
  void aRegroupingLeavesTheBoundForTheLiveJob() throws IOException {
    String spread = "p,k,t\n" + rows(i -> i % 2 + ",k" + i % 3 + "," + at(i));
    Trace trace = Traces.read(spread, AUTO.withColumns("t", null, "p").withKeyColumn("k"));
    Advice advice = Advisor.advise(trace, STREAMS, new BigDecimal("0.01"));
    assertThat(advice.obstacle().map(Obstacle::code)).contains(Code.LOST_ON_RESTART);
    assertThat(advice.answer().orElseThrow().job().boundMillis()).isZero();
    assertThat(advice.snippets().get(0).text()).contains(".groupBy(");
  }

  private static Optional<Code> obstacle(String text, ReadOptions options, Job job)
      throws IOException {
    Advice advice = Advisor.advise(Traces.read(text, options), job, new BigDecimal("0.01"));
    assertThat(advice.answer().isEmpty())
        .isEqualTo(advice.obstacle().isPresent())
        .isEqualTo(advice.snippets().isEmpty());
    return advice.obstacle().map(Obstacle::code);
  }

  private static long at(int index) {
    return T + 501L * index;
  }

  private static String rows(IntFunction<String> row) {
    return rows(400, row);
  }

  private static String rows(int count, IntFunction<String> row) {
    return IntStream.range(0, count).mapToObj(row).collect(Collectors.joining("\n"));
  }

  private static String payload(long time) {
    return "{\\\"at\\\":" + time + "}";
  }

  private static String kcat(int partition, long offset, long stamp, String payload) {
    return "{\"topic\":\"t\",\"partition\":%d,\"offset\":%d,\"tstype\":\"create\",\"ts\":%d,\"payload\":\"%s\"}"
        .formatted(partition, offset, stamp, payload);
  }
}
