package io.tidemark.advisor.cause;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.advisor.cause.Finding.Code;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.traces.column.RowSample;
import io.tidemark.traces.column.TraceColumn;
import io.tidemark.traces.source.RecordOrder;
import io.tidemark.traces.source.TraceLimits;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Finds rows that are not in the order of their arrival. */
final class ArrivalOrder {
  /** What the clocks of two brokers may differ by. */
  private static final long TOLERATED = 5 * Durations.SECOND;

  private static final int ONE_IN = 50;

  /** Sorted rows fall back only where a new file or key starts. */
  private static final int SORTED_ROWS_PER_FALL = 1000;

  private static final int FEWEST_DESCENTS = 3;
  private static final int PARTS = 20;

  private ArrivalOrder() {}

  static void find(Evidence evidence) {
    if (evidence.trace.backwardColumn().isPresent() && looksSorted(evidence)) {
      String column = evidence.trace.backwardColumn().get();
      String message =
          "The rows were sorted by event time, which hides their disorder: that time runs on in order, while column %s runs backward. Sort them by that column or, if it is not their arrival, add --arrival-column none."
              .formatted(Text.quoteWhole(column));
      evidence.addDecisive(new Finding(Code.NOT_IN_ARRIVAL_ORDER, message, 0, column, null));
      evidence.jumpsExplained = true;
    } else {
      findInNamedColumn(evidence);
    }
  }

  private static boolean looksSorted(Evidence evidence) {
    long[] steps = Spread.steps(evidence.sample, evidence.soundRows());
    long falls = Arrays.stream(steps).filter(step -> step < 0).count();
    return falls * SORTED_ROWS_PER_FALL <= steps.length || evidence.isFarOutOfOrder();
  }

  private static void findInNamedColumn(Evidence evidence) {
    RowSample sample = evidence.sample;
    int[] rows =
        IntStream.range(0, sample.size).filter(row -> sample.arrivals[row] != NO_TIME).toArray();
    LongSummaryStatistics range =
        Arrays.stream(rows).mapToLong(row -> sample.arrivals[row]).summaryStatistics();
    long tolerated = Math.min(TOLERATED, (range.getMax() - range.getMin()) / 4);
    Extent inFile = backward(sample, rows, tolerated, row -> 0);
    TraceColumn column = evidence.trace.columns().arrival();
    if (column == null || !matters(inFile, rows)) {
      return;
    }
    boolean mergeMends =
        !matters(backward(sample, rows, tolerated, row -> sample.partitions[row]), rows);
    if (mergeMends && evidence.trace.order() == RecordOrder.ARRIVAL) {
      return;
    }
    String remedy =
        mergeMends
            ? "Each partition is in order, as in a dump made a partition at a time: leave out --order file."
            : evidence.trace.columns().partition() == null
                ? "If the file holds one partition after another, add --partition-column. Otherwise sort it by that column."
                : "Sort the file by that column, or mend the row before that line.";
    String message =
        "The rows are not in the order of their arrival: column %s runs backward on line %s, and %s of the records come after one that arrived up to %s later%s. The clock stands still for them, so a real job would fare otherwise. %s"
            .formatted(
                Text.quoteWhole(column.name()),
                inFile.firstLine,
                Text.percent((double) inFile.count / rows.length),
                Durations.rough((double) inFile.greatest),
                evidence.scope(rows.length),
                remedy);
    evidence.add(
        new Finding(Code.NOT_IN_ARRIVAL_ORDER, message, inFile.firstLine, column.name(), null));
  }

  private static boolean matters(Extent backward, int[] rows) {
    return backward.count > 1 && ONE_IN * backward.count >= rows.length;
  }

  private static Extent backward(
      RowSample sample, int[] rows, long tolerated, IntUnaryOperator groupOf) {
    long[] latest = new long[TraceLimits.PARTITIONS];
    Arrays.fill(latest, NO_TIME);
    Extent backward = new Extent();
    for (int row : rows) {
      int group = groupOf.applyAsInt(row);
      latest[group] = Math.max(latest[group], sample.arrivals[row]);
      if (latest[group] - sample.arrivals[row] > tolerated) {
        backward.add(latest[group] - sample.arrivals[row], sample.lines[row]);
      }
    }
    return backward;
  }

  /** Rows can descend from each to the next, or through their jitter from start to end. */
  static void findNewestFirst(Evidence evidence) {
    int[] rows = evidence.timedRows;
    long[] steps = Spread.steps(evidence.sample, rows);
    long down = Arrays.stream(steps).filter(step -> step < 0).count();
    long up = Arrays.stream(steps).filter(step -> step > 0).count();
    boolean rowByRow = down >= 9 * up;
    if (down >= FEWEST_DESCENTS
        && (rowByRow || (10 * down >= 9 * up && fallsThroughout(evidence.sample, rows)))) {
      long behind =
          Arrays.stream(Spread.disorder(evidence.sample, rows)).filter(by -> by > 0).count();
      String message =
          "The rows are newest first: time falls %s. Their order is taken for the order of arrival, so %s of the timed records are out of order%s. Reverse the rows, or export them oldest first."
              .formatted(
                  rowByRow ? "from each to the next" : "from the start of the trace to its end",
                  Text.share(behind, rows.length),
                  evidence.scope(rows.length));
      evidence.add(new Finding(Code.NEWEST_FIRST, message, 0, null, null));
    }
  }

  /** Whether the median time of each twentieth is below that of the one before, but for one. */
  private static boolean fallsThroughout(RowSample sample, int[] rows) {
    long[] medians = new long[PARTS];
    for (int part = 0; part < PARTS; part++) {
      IntStream own =
          Arrays.stream(rows, rows.length * part / PARTS, rows.length * (part + 1) / PARTS);
      medians[part] = new Spread(own.mapToLong(row -> sample.times[row])).median();
    }
    return rows.length >= PARTS
        && IntStream.range(1, PARTS).filter(i -> medians[i] >= medians[i - 1]).count() <= 1;
  }
}
