package io.tidemark.jmh.results;

import io.tidemark.core.text.Text;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** One replayed stream, and how each strategy and peer judged it. */
public record StreamFidelity(
    String workload,
    long batchSize,
    double lateRate,
    long records,
    long outOfOrder,
    List<Judged> strategies) {

  /**
   * One subject's figures, as {@link io.tidemark.simulator.fidelity.StrategyFidelity} defines them.
   *
   * @param detectionDelayMaxMillis its longest delay in catching up with the reference
   */
  public record Judged(
      String name,
      long late,
      long extraLate,
      long missedLate,
      long wronglyLate,
      long updates,
      long advances,
      long batches,
      double lagMeanMillis,
      long lagP99Millis,
      long lagMaxMillis,
      long detectionDelayMaxMillis) {

    /** Records on which it differs from the reference. The wrongly late are among the extra. */
    public long misjudged() {
      return Math.max(extraLate, wronglyLate) + missedLate;
    }

    /** Records that the reference judges late, whether or not it was replayed itself. */
    public long referenceLate() {
      return late - extraLate + missedLate;
    }

    /** Updates on its manager. */
    public double updatesPerBatch() {
      return (double) updates / (double) batches;
    }
  }

  /** One subject's figures, if it was replayed. */
  public Optional<Judged> outcome(String strategy) {
    return strategies.stream().filter(judged -> judged.name().equals(strategy)).findFirst();
  }

  /** The same stream, without the figures of these subjects. */
  public StreamFidelity without(Predicate<String> subject) {
    List<Judged> rest = strategies.stream().filter(each -> !subject.test(each.name())).toList();
    return new StreamFidelity(workload, batchSize, lateRate, records, outOfOrder, rest);
  }

  /** A count as a share of the stream's records. */
  public double share(long count) {
    return (double) count / (double) records;
  }

  /** Reads "steady, batches of 1,000, 1% late". */
  public String label() {
    String rate = workload.equals(Names.TRACE) ? "" : ", " + Text.percent(lateRate) + " late";
    return workload + ", batches of " + Text.count(batchSize) + rate;
  }
}
