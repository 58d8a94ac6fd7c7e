package io.tidemark.workloads.advise;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.workloads.advise.Advice.Holdout;
import io.tidemark.workloads.replay.Disorder;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the least maxLateness that keeps a stream's late records within a share.
 *
 * <p>With a minAdvance of 0 a record is late exactly when its disorder exceeds the bound, so the
 * answer is a quantile of the disorders. Memory is constant: they are logged to a temporary file,
 * which {@link #close} removes. An instance belongs to one thread.
 */
public final class Advisor implements Closeable {
  private static final int DIGIT_BITS = 16;

  private final DisorderLog log;
  private final List<Disorder> partitions = new ArrayList<>();
  private final FarFutures farFutures = new FarFutures();
  private long records;
  private long untimed;
  private long outOfOrder;

  /** Starts before the first record. */
  public Advisor() {
    this(1 << 20);
  }

  Advisor(int blockBytes) {
    log = new DisorderLog(blockBytes);
  }

  /** Takes the next record of a partition, counted from 0. The time may be {@code NO_TIME}. */
  public void add(int partition, long time, long line) throws IOException {
    while (partition >= partitions.size()) {
      partitions.add(new Disorder());
    }
    if (time == NO_TIME) {
      untimed++;
    } else {
      farFutures.add(partition, time, line);
      long disorder = partitions.get(partition).next(time);
      if (disorder > 0) {
        outOfOrder++;
        log.add(records, disorder);
      }
    }
    records++;
  }

  /**
   * Returns the advice, after the last record. It may be asked for several shares.
   *
   * @param maxLate the share of all records that may be late, from 0 to 1
   * @throws IllegalArgumentException if it is outside that range, or no record has a time
   */
  public Advice advise(BigDecimal maxLate) throws IOException {
    if (maxLate.signum() < 0 || maxLate.compareTo(BigDecimal.ONE) > 0) {
      throw new IllegalArgumentException("the late share must be from 0 to 1: " + maxLate);
    }
    if (untimed == records) {
      throw new IllegalArgumentException("no record has an event time; check --time-column");
    }
    long bound = leastBound(records, allowed(maxLate, records));
    LateCurve curve = new LateCurve(log.max(), bound);
    log.scan(0, records, curve::add);
    return new Advice(
        records,
        untimed,
        outOfOrder,
        log.max(),
        allowed(maxLate, records),
        curve.at(bound),
        holdout(maxLate),
        curve.points(),
        curve.roundPoints(),
        farFutures.finish());
  }

  private Holdout holdout(BigDecimal maxLate) throws IOException {
    long half = records / 2;
    long fitted = leastBound(half, allowed(maxLate, half));
    long[] late = {0};
    log.scan(half, records, disorder -> late[0] += disorder > fitted ? 1 : 0);
    return new Holdout(
        fitted, records - half, late[0], late[0] <= allowed(maxLate, records - half));
  }

  private static long allowed(BigDecimal share, long count) {
    return share.multiply(BigDecimal.valueOf(count)).longValue();
  }

  /**
   * The greatest disorder but {@code allowed} among the first {@code count} records, or 0 if fewer
   * are out of order. It is found 16 bits a scan, from the top, so disorder under a minute takes
   * one.
   */
  private long leastBound(long count, long allowed) throws IOException {
    long found = 0;
    long toPass = allowed;
    int topBit = Long.SIZE - 1 - Long.numberOfLeadingZeros(log.max() | 1);
    for (int shift = topBit - topBit % DIGIT_BITS; shift >= 0; shift -= DIGIT_BITS) {
      long[] counts = countDigits(count, found, shift);
      int digit = counts.length - 1;
      for (; digit > 0 && counts[digit] <= toPass; digit--) {
        toPass -= counts[digit];
      }
      found = (found << DIGIT_BITS) | digit;
    }
    return found;
  }

  /** Counts each digit at {@code shift} among the disorders whose higher digits are the prefix. */
  private long[] countDigits(long count, long prefix, int shift) throws IOException {
    long[] counts = new long[1 << DIGIT_BITS];
    log.scan(
        0,
        count,
        disorder -> {
          long digits = disorder >>> shift;
          if (digits >>> DIGIT_BITS == prefix) {
            counts[(int) digits & (counts.length - 1)]++;
          }
        });
    return counts;
  }

  @Override
  public void close() throws IOException {
    log.close();
  }
}
