package io.tidemark.reports.results;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.StoredRun;
import java.util.List;

/** The smallest batch on which batch-max differs from per-record. */
public record Counterexample(
    long maxLateness,
    long minAdvance,
    List<Long> times,
    List<Long> perRecordLate,
    List<Long> batchMaxLate) {

  /** The example as a clause. */
  public String text() {
    return "with maxLateness %s ms and minAdvance %s ms, in the batch %s batch-max judges %s late and per-record %s"
        .formatted(
            Text.count(maxLateness),
            Text.count(minAdvance),
            times,
            indexes(batchMaxLate),
            indexes(perRecordLate));
  }

  private static String indexes(List<Long> late) {
    return late.isEmpty()
        ? "none"
        : "index " + Text.list(late.stream().map(String::valueOf).toList());
  }

  static Counterexample of(StoredRun.Counterexample stored) {
    return new Counterexample(
        stored.maxLatenessMillis(),
        stored.minAdvanceMillis(),
        stored.times(),
        stored.perRecordLate().stream().map(Long::valueOf).toList(),
        stored.batchMaxLate().stream().map(Long::valueOf).toList());
  }
}
