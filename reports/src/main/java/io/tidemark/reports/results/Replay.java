package io.tidemark.reports.results;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.StoredRun;
import io.tidemark.simulator.fidelity.StrategyFidelity;
import java.util.List;
import java.util.Optional;

/** One stream, and how each strategy judged it. */
public record Replay(
    String workload,
    long batchSize,
    double lateRate,
    long records,
    long outOfOrder,
    List<Outcome> outcomes) {

  /** One strategy's figures. Times are milliseconds. */
  public record Outcome(
      String name,
      long late,
      long extraLate,
      long missedLate,
      long wronglyLate,
      double updatesPerBatch,
      double lagMean,
      double lagP99,
      double lagMax,
      double detectionDelay) {

    /** Records on which it differs from the reference. The wrongly late are among the extra. */
    public long misjudged() {
      return Math.max(extraLate, wronglyLate) + missedLate;
    }

    /** Records that the reference judges late, whether or not it was replayed itself. */
    public long referenceLate() {
      return late - extraLate + missedLate;
    }
  }

  public Optional<Outcome> outcome(String strategy) {
    return outcomes.stream().filter(outcome -> outcome.name().equals(strategy)).findFirst();
  }

  /** A count as a share of the stream's records. */
  public double share(long count) {
    return (double) count / records;
  }

  /** Reads "steady, batches of 1,000, 1% late". */
  public String label() {
    String rate = workload.equals(Names.TRACE) ? "" : ", " + Text.percent(lateRate) + " late";
    return workload + ", batches of " + Text.count(batchSize) + rate;
  }

  static Replay of(StoredRun.Fidelity stored) {
    return new Replay(
        stored.workload(),
        stored.batchSize(),
        stored.lateRate(),
        stored.records(),
        stored.outOfOrder(),
        stored.strategies().stream().map(Replay::outcomeOf).toList());
  }

  private static Outcome outcomeOf(StoredRun.Judged stored) {
    StrategyFidelity figures = stored.figures();
    return new Outcome(
        figures.name(),
        figures.late(),
        figures.extraLate(),
        figures.missedLate(),
        figures.wronglyLate(),
        (double) figures.updates() / (double) figures.batches(),
        figures.lagMeanMillis(),
        (double) figures.lagP99Millis(),
        (double) figures.lagMaxMillis(),
        (double) stored.detectionDelayMaxMillis());
  }
}
