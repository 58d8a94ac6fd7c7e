package io.tidemark.reports.trace;

import io.tidemark.reports.table.Text;
import java.math.BigDecimal;
import java.time.Instant;

/** Lengths of time and instants as a reader wants them. */
final class Spans {
  /** A unit of time, for an axis or a sentence. */
  record Unit(String symbol, long millis) {}

  private static final Unit[] UNITS = {
    new Unit("d", 86_400_000),
    new Unit("h", 3_600_000),
    new Unit("min", 60_000),
    new Unit("s", 1_000)
  };
  private static final Unit MILLIS = new Unit("ms", 1);

  private Spans() {}

  /** The greatest unit of which the span holds at least two. */
  static Unit unitFor(double millis) {
    for (Unit unit : UNITS) {
      if (Math.abs(millis) >= 2.0 * (double) unit.millis) {
        return unit;
      }
    }
    return MILLIS;
  }

  /** Three significant digits: 4.54 s. */
  static String rough(double millis) {
    Unit unit = unitFor(millis);
    return Text.number(millis / (double) unit.millis) + " " + unit.symbol;
  }

  /** In the greatest unit that loses nothing: 1 min, or 4,544 ms. */
  static String exact(long millis) {
    for (Unit unit : UNITS) {
      if (millis != 0 && millis % unit.millis == 0) {
        return Text.count(millis / unit.millis) + " " + unit.symbol;
      }
    }
    return Text.count(millis) + " ms";
  }

  /** Exact, and roughly too where that is easier to grasp: 322,920,680 ms (3.74 d). */
  static String both(long millis) {
    String exact = exact(millis);
    String rough = rough((double) millis);
    return millis < 10_000 || millis % 60_000 == 0 || exact.equals(rough)
        ? exact
        : exact + " (" + rough + ")";
  }

  /** As an option takes it: 2m. */
  static String option(long millis) {
    return exact(millis).replaceAll("[ ,]", "").replace("min", "m");
  }

  /** A share as it was asked for: 0.25%. */
  static String target(BigDecimal share) {
    return share.movePointRight(2).stripTrailingZeros().toPlainString() + "%";
  }

  static String instant(long millis) {
    return Instant.ofEpochMilli(millis).toString();
  }

  /** A count with its share: 76 (0.792%). */
  static String part(long count, long of) {
    return Text.count(count) + " (" + share(count, of) + ")";
  }

  static String share(long count, long of) {
    return Text.percent((double) count / (double) of);
  }
}
