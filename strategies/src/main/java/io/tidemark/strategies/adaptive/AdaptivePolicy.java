package io.tidemark.strategies.adaptive;

import io.tidemark.core.EventTime;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.strategies.kernel.Branchless;
import io.tidemark.strategies.policy.BoundPolicy;
import io.tidemark.strategies.policy.Observation;
import java.nio.LongBuffer;

/** {@code adaptive}: the least bound that it can find which keeps within a late share. */
public final class AdaptivePolicy implements BoundPolicy {
  /*
   * The stream is cut into periods in which 0.6 records may be late: 60 records at 1%. A typical
   * period's greatest disorder is then near the quantile that is wanted, and costs only
   * a maximum to find. The usual bound is that TypicalPeak times a factor, which each period's
   * verdicts step up or down towards the aim of the LateBudget.
   *
   * That ignores bursts, which is right for as long as the budget can pay for them. Three things
   * can ask for more than the usual bound, and the greatest wins:
   *
   *   the Opening  until the stream has shown its disorder;
   *   a Surge      while the disorder is rising faster than the typical peak follows;
   *   the cover    of the last burst, for as long as the budget is short.
   *
   * The arithmetic is +, -, *, / and sqrt on doubles, which give the same bits on every JVM.
   */

  private static final int STATE_LENGTH =
      8
          + TypicalPeak.STATE_LENGTH
          + Surge.STATE_LENGTH
          + LateBudget.STATE_LENGTH
          + Opening.STATE_LENGTH;
  private static final int LONGEST_PERIOD = 60_000;

  private static final int SHORTEST_PERIOD = 4;
  private static final double LATE_EACH_PERIOD = 0.6;

  private static final double FIRST_FACTOR = 1.25;
  private static final double LEAST_FACTOR = 0.5;
  private static final double MOST_FACTOR = 1.6;
  private static final double FACTOR_STEP = 0.025;

  /** More late records in a period are a burst, which a slightly greater factor would not catch. */
  private static final int MOST_LATE_STEPS = 4;

  private static final double BURST_KEPT_EACH_PERIOD = 0.5;

  private final int period;
  private final long cap;
  private final TypicalPeak typical = new TypicalPeak();
  private final Surge surge = new Surge();
  private final LateBudget budget;
  private final Opening opening;

  private double factor = FIRST_FACTOR;
  private double burst;
  private long bound;

  // Of the open stretch: the records that are summed up before the bound is chosen again.
  private int stretch;
  private int inStretch;
  private long worstInStretch;

  // Of the open period.
  private int judged;
  private int late;
  private long peak;
  private long worstAvoidable;

  public AdaptivePolicy(WatermarkConfig config, double lateShare) {
    period = (int) Math.round(clamp(LATE_EACH_PERIOD / lateShare, SHORTEST_PERIOD, LONGEST_PERIOD));
    cap = config.maxLatenessUnits();
    budget = new LateBudget(lateShare);
    opening = new Opening(config, period);
    chooseBound();
  }

  @Override
  public long bound() {
    return bound;
  }

  @Override
  public int quietRecords() {
    return Math.max(0, stretch - inStretch - 1);
  }

  @Override
  public void onQuietRecords(int records, long worstDisorder) {
    inStretch += records;
    worstInStretch = Math.max(worstInStretch, worstDisorder);
  }

  @Override
  public long onRecord(Observation record) {
    long target = EventTime.minus(record.time(), bound);
    long disorder = record.disorder();
    worstInStretch = Branchless.later(worstInStretch, disorder);
    if (record.isLate()) {
      countLate(disorder);
    }
    if (++inStretch >= stretch) {
      endStretch(record.greatestTime());
    }
    return target;
  }

  private void countLate(long disorder) {
    late++;
    if (disorder <= cap) {
      worstAvoidable = Branchless.later(worstAvoidable, disorder);
    }
    if (surge.risesFor((double) disorder)) {
      bound = Math.min(cap, Math.max(bound, (long) surge.bound()));
    }
  }

  private void endStretch(long greatestTime) {
    long worst = Math.min(cap, worstInStretch);
    judged += inStretch;
    peak = Math.max(peak, worst);
    if (!opening.isOver()) {
      opening.endStretch(inStretch, (double) worst, greatestTime);
    }
    if (judged >= period) {
      endPeriod();
    }
    inStretch = 0;
    worstInStretch = 0;
    chooseBound();
  }

  private void endPeriod() {
    boolean wasShort = budget.isShort();
    budget.add(judged, late);
    typical.add((double) peak);
    double steps = Math.min(late, MOST_LATE_STEPS) - budget.aim(judged);
    factor = clamp(factor * (1 + FACTOR_STEP * steps), LEAST_FACTOR, MOST_FACTOR);
    if (!budget.isShort()) {
      burst = fade(burst, BURST_KEPT_EACH_PERIOD);
    }
    // A lone straggler is worth covering only when the factor can do no more.
    if (late > 1 || (wasShort && factor == MOST_FACTOR)) {
      burst = Math.max(burst, (double) worstAvoidable);
    }
    surge.endPeriod((double) peak, typical.value() * factor);
    opening.endPeriod();
    judged = 0;
    late = 0;
    peak = 0;
    worstAvoidable = 0;
  }

  private void chooseBound() {
    double usual = typical.value() * factor;
    double cover = budget.isShort() ? burst : 0;
    double wanted = Math.max(Math.max(usual, cover), Math.max(surge.bound(), opening.bound()));
    bound = Math.min(cap, (long) wanted);
    stretch = opening.isOver() ? period - judged : Math.min(period - judged, opening.stretch());
  }

  static double clamp(double value, double least, double most) {
    return value < least ? least : value > most ? most : value;
  }

  /** Ends at 0, since arithmetic on the least doubles is many times slower. */
  static double fade(double value, double kept) {
    return value < 0.001 ? 0 : value * kept;
  }

  @Override
  public long[] saveState() {
    LongBuffer state = LongBuffer.allocate(STATE_LENGTH);
    state.put(judged).put(late).put(peak).put(worstAvoidable);
    StateReader.putNumbers(state, factor, burst);
    typical.save(state);
    surge.save(state);
    budget.save(state);
    opening.save(state);
    return state.put(worstInStretch).put(inStretch).array();
  }

  @Override
  public void restoreState(long[] saved) {
    StateReader state = new StateReader("adaptive", saved, STATE_LENGTH);
    judged = (int) state.whole(0, LONGEST_PERIOD);
    late = (int) state.whole(0, LONGEST_PERIOD);
    peak = state.count();
    worstAvoidable = state.count();
    factor = state.number(LEAST_FACTOR, MOST_FACTOR);
    burst = state.amount();
    typical.restore(state);
    surge.restore(state);
    budget.restore(state);
    opening.restore(state);
    worstInStretch = state.count();
    inStretch = (int) state.whole(0, LONGEST_PERIOD);
    chooseBound();
  }
}
