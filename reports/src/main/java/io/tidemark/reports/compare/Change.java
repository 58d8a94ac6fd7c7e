package io.tidemark.reports.compare;

import io.tidemark.reports.results.Cell;
import io.tidemark.reports.stats.Measure;

/**
 * How one benchmark's cost changed.
 *
 * @param ratio new over base, so above 1 is slower, in every mode
 * @param pValue adjusted for the number of benchmarks; NaN if it could not be tested
 */
public record Change(Cell base, Cell now, Measure ratio, double pValue, Status status) {
  /** What the test concluded. */
  public enum Status {
    REGRESSION("REGRESSION"),
    SLOWER("slower, within threshold"),
    FASTER("faster"),
    SAME("no difference found"),
    TOO_FEW_FORKS("too few forks to decide"),
    TOO_NOISY("too noisy to decide");

    private final String words;

    Status(String words) {
      this.words = words;
    }

    public String words() {
      return words;
    }

    boolean isOpen() {
      return this == TOO_FEW_FORKS || this == TOO_NOISY;
    }
  }
}
