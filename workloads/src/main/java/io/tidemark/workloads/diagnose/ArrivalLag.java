package io.tidemark.workloads.diagnose;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.workloads.diagnose.Cause.Code;
import io.tidemark.workloads.trace.TraceColumn;
import java.util.Arrays;

/** Finds that nine in ten events arrive long after their time. */
final class ArrivalLag implements CauseFinder {
  private static final long LONG = 5 * Spread.MINUTE;

  @Override
  public void conclude(Evidence evidence) {
    RowSample sample = evidence.sample;
    TraceColumn column = evidence.trace.columns().arrival();
    Spread lags =
        new Spread(
            Arrays.stream(evidence.soundRows())
                .filter(row -> sample.arrivals[row] != NO_TIME)
                .mapToLong(row -> sample.arrivals[row] - sample.times[row])
                .toArray());
    if (column == null || lags.percentile(10) < LONG) {
      return;
    }
    boolean zone = lags.isSteady() && Spread.isZoneOffset(lags.median());
    evidence.add(
        new Cause(
            Code.ARRIVAL_LAG,
            "Events arrive long after their time throughout: %s at the median, and nine in ten at least %s%s. Results trail the wall clock by that much under any bound. %s"
                .formatted(
                    Words.span(lags.median()),
                    Words.span(lags.percentile(10)),
                    evidence.scope(lags.size()),
                    zone
                        ? "That is a time zone's offset, so check the zone of both columns (--zone)."
                        : "Look for a backlog or a batch upload before the point of arrival."),
            0,
            column.name(),
            null));
  }
}
