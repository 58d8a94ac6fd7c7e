package io.tidemark.reports.compare;

import io.tidemark.reports.compare.Difference.Verdict;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.stats.Measure;
import java.util.List;

/**
 * How the cost of one benchmark changed, or that of a subject over several.
 *
 * @param base the benchmarks that it covers, as the base run has them
 * @param now the same in the new run
 */
record Change(
    String name, List<Cell> base, List<Cell> now, Difference difference, Verdict verdict) {
  Measure ratio() {
    return difference.ratio();
  }

  boolean isOfOneBenchmark() {
    return base.size() == 1;
  }
}
