package io.tidemark.workloads.advise;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.workloads.advise.Advice.Bound;
import io.tidemark.workloads.replay.Disorder;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the least maxLateness that keeps a stream's late records within a share.
 *
 * <p>With a minAdvance of 0 a record is late exactly when its disorder exceeds the bound, so the
 * answer is a quantile of the disorders. Memory is constant: they are logged to a temporary file,
 * which {@link #close} removes. An instance belongs to one thread.
 */
public final class Advisor implements Closeable {
  private final NeedLog log;
  private final List<Disorder> partitions = new ArrayList<>();
  private long untimed;
  private long outOfOrder;

  /** Starts before the first record. */
  public Advisor() {
    log = new NeedLog();
  }

  Advisor(int blockBytes) {
    log = new NeedLog(blockBytes);
  }

  /** Takes the next record of a partition, counted from 0. The time may be {@code NO_TIME}. */
  public void add(int partition, long time) throws IOException {
    while (partition >= partitions.size()) {
      partitions.add(new Disorder());
    }
    long disorder = partitions.get(partition).next(time);
    log.add(disorder);
    outOfOrder += disorder > 0 ? 1 : 0;
    untimed += time == NO_TIME ? 1 : 0;
  }

  /**
   * Returns the advice, after the last record. It may be asked for several shares.
   *
   * @param maxLate the share of all records that may be late, from 0 to 1
   * @throws IllegalArgumentException if it is outside that range, or no record has a time
   */
  public Advice advise(BigDecimal maxLate) throws IOException {
    Target target = new Target(maxLate);
    long records = log.records();
    if (untimed == records) {
      throw new IllegalArgumentException("no record has an event time; check --time-column");
    }
    long bound = log.leastBound(target);
    long[] ladder = Ladders.fine(log.max(), bound);
    long[] late = log.lostAt(0, ladder);
    List<Bound> curve =
        IntStream.range(0, ladder.length).mapToObj(i -> new Bound(ladder[i], late[i])).toList();
    return new Advice(
        records,
        untimed,
        outOfOrder,
        log.max(),
        target.allowedOf(records),
        curve.get(Arrays.binarySearch(ladder, bound)),
        Trust.holdout(log, target),
        curve,
        Arrays.stream(Ladders.coarse(log.max()))
            .mapToObj(round -> curve.get(Arrays.binarySearch(ladder, round)))
            .toList());
  }

  /**
   * Returns how far the advice for this share can be trusted.
   *
   * @throws IllegalArgumentException if the share is not from 0 to 1
   */
  public Trust trust(BigDecimal maxLate) throws IOException {
    return Trust.of(log, new Target(maxLate));
  }

  /** Returns how many of the records so far this bound makes late. */
  public long lateAt(long boundMillis) throws IOException {
    return log.lostAt(boundMillis);
  }

  @Override
  public void close() throws IOException {
    log.close();
  }
}
