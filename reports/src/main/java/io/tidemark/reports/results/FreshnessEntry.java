package io.tidemark.reports.results;

import io.tidemark.jmh.results.StoredRun;
import io.tidemark.simulator.freshness.Freshness;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Late records against watermark lag on one workload. */
public record FreshnessEntry(String workload, Freshness figures) {
  static FreshnessEntry of(StoredRun.LateAgainstLag stored) {
    Freshness figures = stored.figures();
    String whose = "lateAgainstLag of " + stored.workload();
    if (counts(figures).anyMatch(count -> count < 0)) {
      throw new IllegalArgumentException(whose + " holds a negative count or bound");
    }
    if (figures.points().stream().anyMatch(point -> Double.isNaN(point.meanLagMillis()))) {
      throw new IllegalArgumentException(whose + " holds a mean lag that is not a finite number");
    }
    return new FreshnessEntry(stored.workload(), figures);
  }

  private static LongStream counts(Freshness figures) {
    LongStream totals =
        LongStream.of(
            figures.timedRecords(),
            figures.allowedLate(),
            figures.capMillis(),
            figures.beyondCap(),
            figures.recordsAtCap());
    LongStream bounds =
        Stream.concat(Stream.of(figures.bestFixed()), figures.curve().stream())
            .flatMapToLong(bound -> LongStream.of(bound.maxLatenessMillis(), bound.late()));
    LongStream points =
        figures.points().stream()
            .flatMapToLong(point -> LongStream.of(point.late(), point.matchingBoundMillis()));
    return LongStream.concat(totals, LongStream.concat(bounds, points));
  }
}
