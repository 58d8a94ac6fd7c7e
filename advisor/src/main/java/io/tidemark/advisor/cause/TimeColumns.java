package io.tidemark.advisor.cause;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.core.text.Durations.HOUR;
import static io.tidemark.core.text.Durations.MINUTE;

import io.tidemark.advisor.cause.Finding.Code;
import io.tidemark.core.block.Block;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.traces.column.KafkaTime;
import io.tidemark.traces.column.RowSample;
import io.tidemark.traces.column.TimeNotation;
import io.tidemark.traces.column.TimeNotation.Form;
import io.tidemark.traces.column.TraceColumn;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;

/** Finds the causes that lie in what the columns of time mean: whose clock, and in which zone. */
final class TimeColumns {
  /** Late records are not all this far behind, one after another, for as long as the next. */
  private static final long BEHIND = 25 * MINUTE;

  private static final long RUNS_ON = 10 * MINUTE;
  private static final long LONG_LAG = 5 * MINUTE;

  private TimeColumns() {}

  /** Local times that start an hour again, at the time of night and year when summer time ends. */
  static void findClockChange(Evidence evidence) {
    TimeNotation notation = evidence.trace.columns().notation();
    if (List.of(Form.EPOCH_NUMBER, Form.TYPED_INSTANT, Form.ISO_WITH_OFFSET)
            .contains(notation.form())
        || evidence.trace.greatestLeap() < BEHIND) {
      return;
    }
    int partitions = evidence.trace.partitions();
    long[] greatest = new long[partitions];
    Arrays.fill(greatest, NO_TIME);
    long[] firstBehind = new long[partitions];
    long[] line = new long[partitions];
    for (Block block : evidence.trace.inFileOrder()) {
      for (int i = 0; i < block.size; i++) {
        long time = RowSample.clamp(block.times[i]);
        int p = block.partition(i);
        if (time == NO_TIME || evidence.wrongClocks.has(block.positions[i])) {
          continue;
        }
        greatest[p] = Math.max(greatest[p], time);
        if (greatest[p] - time < BEHIND) {
          line[p] = 0;
        } else if (line[p] == 0) {
          line[p] = block.lines[i];
          firstBehind[p] = time;
        } else if (time - firstBehind[p] >= RUNS_ON
            && spansANightHour(firstBehind[p], greatest[p], notation.zone())) {
          String message =
              "The times go back by an hour on line %s, at night, as when summer time ends. They name no offset, so that hour occurs twice. Log in UTC or with the offset, or cut the file there."
                  .formatted(line[p]);
          evidence.addDecisive(new Finding(Code.WRONG_CLOCK, message, line[p], null, null));
          evidence.jumpsExplained = true;
          return;
        }
      }
    }
  }

  private static boolean spansANightHour(long from, long to, ZoneId zone) {
    ZonedDateTime middle = Instant.ofEpochMilli(from + (to - from) / 2).atZone(zone);
    return to - from >= 40 * MINUTE
        && to - from <= HOUR + MINUTE
        && Math.abs(middle.getMinute() - 30) <= 10
        && (middle.getHour() + 1) % 24 <= 4
        && List.of(3, 4, 10, 11).contains(middle.getMonthValue());
  }

  /** Kafka's timestamp is in use, although it is not when the events happened. */
  static void findBrokerTime(Evidence evidence) {
    KafkaTime time = evidence.trace.kafkaTime().orElse(null);
    if (time == null || (!time.logAppend() && time.payloadTime() == null)) {
      return;
    }
    TraceColumn own = time.payloadTime();
    String stamp =
        time.logAppend()
            ? "The time in use is Kafka's log-append time, which the broker sets on arrival, so it shows no disorder."
            : "The time in use is Kafka's own timestamp.";
    String remedy =
        own == null
            ? " If the job takes its event time from the payload, name that field with --time-column."
            : " The payload has a time of its own in %s, up to %s away in the first records. If the job uses that, add %s."
                .formatted(
                    Text.quoteWhole(own.name()),
                    Durations.rough((double) time.apartMillis()),
                    Evidence.option("--time-column", own));
    String column = own == null ? null : own.name();
    evidence.add(new Finding(Code.BROKER_TIME, stamp + remedy, 0, column, null));
  }

  /** Nine in ten events arrive long after their time. */
  static void findArrivalLag(Evidence evidence) {
    RowSample sample = evidence.sample;
    TraceColumn column = evidence.trace.columns().arrival();
    Spread lags =
        new Spread(
            Arrays.stream(evidence.soundRows())
                .filter(row -> sample.arrivals[row] != NO_TIME)
                .mapToLong(row -> sample.arrivals[row] - sample.times[row]));
    if (column == null || lags.percentile(10) < LONG_LAG) {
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
