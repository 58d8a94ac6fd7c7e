package io.tidemark.strategies.adaptive;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.EventTime;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.strategies.policy.BoundPolicy;
import io.tidemark.strategies.policy.Observation;
import java.time.Duration;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** {@code adaptive}: the least bound that it can find which keeps within a late share. */
public final class AdaptivePolicy implements BoundPolicy {
  /*
   * Each late record widens the bound by a factor, and each other one narrows it by so little that
   * the two cancel when PACE of the share is late. So the bound follows that quantile of the
   * disorder at any scale. The more that too many have been late, the less it narrows.
   *
   * W never falls, so a step too far at the start cannot be undone, and a stream cannot yet have
   * shown a disorder longer than itself. So it opens by holding W until it spans a few times its
   * recent disorder.
   *
   * The arithmetic is +, -, * and / on doubles, which give the same bits on every JVM.
   */
  private static final double STEP = 0.14;
  private static final double PACE = 0.88;

  /** In a burst, records stay late after the bound has passed them, since W has too. */
  private static final double MOST_PAST_THE_DISORDER = 1.5;

  /** At this many late records too many, the bound no longer narrows at all. */
  private static final double DEBT = 12;

  /** A span or a bound of this many times the recent disorder is far beyond it. */
  private static final double FAR = 3;

  /** Such a bound narrows this many times as fast. */
  private static final double HASTE = 8;

  /** The bound narrows once in a stretch of records, of which this many may be late. */
  private static final double LATE_A_STRETCH = 0.3;

  private static final int SHORTEST_STRETCH = 4;

  // The first records have no disorder to go by. Starting at the cap would be safest, but under a
  // generous cap their lag would outweigh that of a million others.
  private static final Duration FIRST_BOUND = Duration.ofSeconds(10);
  private static final int FIRST_PART_OF_CAP = 1024;
  private static final int OPENING_RECORDS = 16;
  private static final double FORGOTTEN_IN_THE_OPENING = 0.03;

  private static final int STATE_LENGTH = 8;
  private static final int FIRST_RELEASE_STATE_LENGTH = 22;

  private final double share;
  private final long cap;
  private final long longestStretch;

  /** One more than the bound, so that a factor can widen a bound of 0. */
  private double width;

  private double balance;
  private long records;
  private boolean opening = true;
  private long start = NO_TIME;
  private double recentDisorder;
  private long inStretch;
  private long worstInStretch;

  // These follow from the rest.
  private long bound;
  private long stretch;

  public AdaptivePolicy(WatermarkConfig config, double lateShare) {
    share = lateShare;
    cap = config.maxLatenessUnits();
    longestStretch = (long) Math.max(1, Math.min(LATE_A_STRETCH / lateShare, Integer.MAX_VALUE));
    setWidth(
        1.0
            + (double)
                Math.max(config.toUnits("the first bound", FIRST_BOUND), cap / FIRST_PART_OF_CAP));
  }

  @Override
  public long bound() {
    return bound;
  }

  @Override
  public int quietRecords() {
    return (int) Math.max(0, stretch - inStretch - 1);
  }

  @Override
  public void onQuietRecords(int count, long worstDisorder) {
    inStretch += count;
    worstInStretch = Math.max(worstInStretch, worstDisorder);
  }

  @Override
  public long onRecord(Observation record) {
    long target = EventTime.minus(record.time(), bound);
    onQuietRecords(1, record.disorder());
    if (record.isLate()) {
      balance--;
      double enough = 1 + MOST_PAST_THE_DISORDER * (double) record.disorder();
      setWidth(Math.max(width, Math.min(width * (1 + STEP), enough)));
    }
    if (inStretch >= stretch) {
      endStretch(record.greatestTime());
    }
    return target;
  }

  private void endStretch(long greatestTime) {
    double earned = PACE * share * (double) inStretch;
    start = records == 0 ? greatestTime : start;
    records += inStretch;
    balance += earned;
    double forgotten = opening ? FORGOTTEN_IN_THE_OPENING * (double) inStretch : 2 * earned;
    recentDisorder =
        Math.max((double) Math.min(cap, worstInStretch), recentDisorder / (1 + forgotten));
    if (opening) {
      double span = (double) greatestTime - (double) start;
      opening = records < OPENING_RECORDS || span < FAR * recentDisorder;
      setWidth(records <= SHORTEST_STRETCH ? width : 1 + recentDisorder + (opening ? span : 0));
    } else {
      double pace =
          Math.max(0, Math.min(1, 1 + balance / DEBT)) * (width > FAR * recentDisorder ? HASTE : 1);
      setWidth(width / (1 + STEP / (1 + STEP / 2) * pace * earned));
    }
    inStretch = 0;
    worstInStretch = 0;
  }

  private void setWidth(double wanted) {
    width = Math.max(1, Math.min(wanted, 1 + (double) cap));
    bound = Math.min(cap, (long) (width - 1));
    stretch = Math.min(longestStretch, Math.max(SHORTEST_STRETCH, records / 8));
  }

  @Override
  public long[] saveState() {
    LongStream numbers =
        DoubleStream.of(width, balance, recentDisorder).mapToLong(Double::doubleToLongBits);
    LongStream wholes = LongStream.of(opening ? 0 : 1, start, records, worstInStretch, inStretch);
    return LongStream.concat(numbers, wholes).toArray();
  }

  @Override
  public void restoreState(long[] saved) {
    long[] values = saved.length == FIRST_RELEASE_STATE_LENGTH ? migrate(saved) : saved;
    StateReader state = new StateReader("adaptive", values, STATE_LENGTH);
    double savedWidth = state.number(1, 0x1p80);
    balance = state.number(-0x1p80, 0x1p80);
    recentDisorder = state.number(0, 0x1p80);
    opening = state.whole(0, 1) == 0;
    start = state.time();
    records = state.whole(0, Long.MAX_VALUE / 2);
    worstInStretch = state.count();
    inStretch = state.whole(0, Integer.MAX_VALUE);
    setWidth(savedWidth);
  }

  /** Release 0.1.0 had another rule. Its bound, its balance and its opening carry over. */
  private static long[] migrate(long[] old) {
    double[] numbers = LongStream.of(old).mapToDouble(Double::longBitsToDouble).toArray();
    double usual = numbers[4] * numbers[6];
    double lastBurst = numbers[12] < 0 ? numbers[5] : 0;
    double surgeOrOpening = Math.max(numbers[10], numbers[19]);
    double width = 1 + Math.max(Math.max(usual, lastBurst), surgeOrOpening);
    return new long[] {
      Double.doubleToLongBits(width), old[12], old[18], old[15], old[17], old[16], old[20], old[21]
    };
  }
}
