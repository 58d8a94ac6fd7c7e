package io.tidemark.advisor.cause;

import io.tidemark.advisor.cause.Finding.Code;
import io.tidemark.core.text.Text;
import io.tidemark.traces.column.RowSample;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Finds rows that descend: from each to the next, or through their jitter from start to end. */
final class NewestFirst {
  private static final int FEWEST_DESCENTS = 3;
  private static final int PARTS = 20;

  private NewestFirst() {}

  static void find(Evidence evidence) {
    int[] rows = evidence.timedRows();
    long[] steps = Spread.steps(evidence.sample, rows);
    long down = Arrays.stream(steps).filter(step -> step < 0).count();
    long up = Arrays.stream(steps).filter(step -> step > 0).count();
    boolean rowByRow = down >= 9 * up;
    if (down >= FEWEST_DESCENTS
        && (rowByRow || (10 * down >= 9 * up && fallsThroughout(evidence.sample, rows)))) {
      long behind =
          Arrays.stream(Spread.disorder(evidence.sample, rows)).filter(by -> by > 0).count();
      evidence.add(
          Finding.of(
              Code.NEWEST_FIRST,
              "The rows are newest first: time falls "
                  + (rowByRow ? "from each to the next" : "from the start of the trace to its end")
                  + ". Their order is taken for the order of arrival, so "
                  + Text.percent((double) behind / rows.length)
                  + " of the timed records are out of order"
                  + evidence.scope(rows.length)
                  + "."
                  + " Reverse the rows, or export them oldest first."));
    }
  }

  /** Whether the median time of each twentieth is below that of the one before, but for one. */
  private static boolean fallsThroughout(RowSample sample, int[] rows) {
    long[] medians = new long[PARTS];
    Arrays.setAll(
        medians,
        part ->
            new Spread(
                    Arrays.stream(
                            rows, rows.length * part / PARTS, rows.length * (part + 1) / PARTS)
                        .mapToLong(row -> sample.times[row])
                        .toArray())
                .median());
    return rows.length >= PARTS
        && IntStream.range(1, PARTS).filter(i -> medians[i] >= medians[i - 1]).count() <= 1;
  }
}
