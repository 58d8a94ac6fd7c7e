package io.tidemark.reports.results;

import io.tidemark.reports.table.Text;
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

  static Counterexample read(Json json) {
    return new Counterexample(
        json.get("maxLatenessMillis").whole(),
        json.get("minAdvanceMillis").whole(),
        json.get("times").list(Json::whole),
        json.get("perRecordLate").list(Json::whole),
        json.get("batchMaxLate").list(Json::whole));
  }
}
