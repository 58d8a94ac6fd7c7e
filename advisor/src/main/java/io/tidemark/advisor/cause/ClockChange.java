package io.tidemark.advisor.cause;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.core.text.Durations.HOUR;
import static io.tidemark.core.text.Durations.MINUTE;

import io.tidemark.advisor.cause.Finding.Code;
import io.tidemark.core.block.Block;
import io.tidemark.traces.column.RowSample;
import io.tidemark.traces.column.TimeNotation;
import io.tidemark.traces.column.TimeNotation.Form;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;

/**
 * Finds local times that start an hour again, at the time of night and year when summer time ends.
 */
final class ClockChange {
  /** Late records are not all this far behind, one after another, for as long as the next. */
  private static final long BEHIND = 25 * MINUTE;

  private static final long RUNS_ON = 10 * MINUTE;

  private ClockChange() {}

  static void find(Evidence evidence) {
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
}
