package io.tidemark.advisor.cause;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.advisor.cause.Finding.Code;
import io.tidemark.core.text.Durations;
import io.tidemark.traces.column.RowSample;
import io.tidemark.traces.column.TraceColumn;
import java.util.Arrays;

/** Finds that nine in ten events arrive long after their time. */
final class ArrivalLag {
  private static final long LONG = 5 * Durations.MINUTE;

  private ArrivalLag() {}

  static void find(Evidence evidence) {
    RowSample sample = evidence.sample;
    TraceColumn column = evidence.trace.columns().arrival();
    Spread lags =
        new Spread(
            Arrays.stream(evidence.soundRows())
                .filter(row -> sample.arrivals[row] != NO_TIME)
                .mapToLong(row -> sample.arrivals[row] - sample.times[row]));
    if (column == null || lags.percentile(10) < LONG) {
      return;
    }
    boolean zone = lags.isSteady() && Spread.isZoneOffset(lags.median());
    String message =
        "Events arrive long after their time throughout: %s at the median, and nine in ten at least %s%s. Results trail the wall clock by that much under any bound. %s"
            .formatted(
                Durations.rough((double) lags.median()),
                Durations.rough((double) lags.percentile(10)),
                evidence.scope(lags.size()),
                zone
                    ? "That is a time zone's offset, so check the zone of both columns (--zone)."
                    : "Look for a backlog or a batch upload before the point of arrival.");
    evidence.add(new Finding(Code.ARRIVAL_LAG, message, 0, column.name(), null));
  }
}
