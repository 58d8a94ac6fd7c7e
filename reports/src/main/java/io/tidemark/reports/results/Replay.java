package io.tidemark.reports.results;

import io.tidemark.reports.table.Text;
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

  /** One strategy's figures. Times are milliseconds, and NaN where the file has none. */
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

  static Replay read(Json json) {
    return new Replay(
        json.get("workload").text(),
        json.get("batchSize").whole(),
        json.get("lateRate").number(),
        json.get("records").whole(),
        json.get("outOfOrder").whole(),
        json.get("strategies").list(Replay::readOutcome));
  }

  private static Outcome readOutcome(Json json) {
    return new Outcome(
        json.get("name").text(),
        json.get("late").whole(),
        json.get("extraLate").whole(),
        json.get("missedLate").whole(),
        json.get("wronglyLate").whole(),
        json.get("updates").numberOrNaN() / json.get("batches").numberOrNaN(),
        json.get("lagMeanMillis").numberOrNaN(),
        json.get("lagP99Millis").numberOrNaN(),
        json.get("lagMaxMillis").numberOrNaN(),
        json.get("detectionDelayMaxMillis").numberOrNaN());
  }
}
