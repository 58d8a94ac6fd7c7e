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

  private ArrivalOrder() {}

  static void find(Evidence evidence) {
    if (evidence.trace.backwardColumn().isPresent() && looksSorted(evidence)) {
      String column = evidence.trace.backwardColumn().get();
      evidence.addDecisive(
          new Finding(
              Code.NOT_IN_ARRIVAL_ORDER,
              "The rows were sorted by event time, which hides their disorder: that time runs on in order, while column %s runs backward. Sort them by that column or, if it is not their arrival, add --arrival-column none."
                  .formatted(Text.quoteWhole(column)),
              0,
              column,
              null));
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
    evidence.add(
        new Finding(
            Code.NOT_IN_ARRIVAL_ORDER,
            "The rows are not in the order of their arrival: column %s runs backward on line %s, and %s of the records come after one that arrived up to %s later%s. The clock stands still for them, so a real job would fare otherwise. %s"
                .formatted(
                    Text.quoteWhole(column.name()),
                    inFile.firstLine,
                    Text.percent((double) inFile.count / rows.length),
                    Durations.rough((double) inFile.greatest),
                    evidence.scope(rows.length),
                    remedy),
            inFile.firstLine,
            column.name(),
            null));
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
}
