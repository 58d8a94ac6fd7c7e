package io.tidemark.workloads.diagnose;

import io.tidemark.workloads.source.internal.Chars;
import io.tidemark.workloads.trace.TraceColumn;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Figures and names for a cause's message. Users' text is quoted, and kept on one line. */
final class Words {
  private static final int NAMES_LISTED = 5;
  private static final long[] UNITS = {
    31_557_600_000L, Spread.DAY, Spread.HOUR, Spread.MINUTE, Spread.SECOND
  };
  private static final String[] SYMBOLS = {"years", "d", "h", "min", "s"};

  private Words() {}

  static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  static String count(long count, String noun) {
    return count(count) + " " + noun + (count == 1 ? "" : "s");
  }

  static String percent(double share) {
    return rounded(100 * share) + "%";
  }

  /** Three digits, in the greatest unit that suits its size. */
  static String span(long millis) {
    long size = Math.abs(millis);
    for (int i = 0; i < UNITS.length; i++) {
      if (size >= 2 * UNITS[i] || (i > 0 && Math.abs(size - UNITS[i]) <= UNITS[i] / 200)) {
        return rounded((double) size / (double) UNITS[i]) + " " + SYMBOLS[i];
      }
    }
    return count(size) + " ms";
  }

  /** "30 min", or "2 s to 5 min". */
  static String spans(long least, long greatest) {
    return greatest - least <= greatest / 20
        ? span(greatest)
        : span(least) + " to " + span(greatest);
  }

  /** A figure to type in, which must not be rounded. */
  static String bound(long millis) {
    return millis > 0 && millis % Spread.SECOND == 0
        ? count(millis / Spread.SECOND) + " s"
        : count(millis) + " ms";
  }

  static String instant(long millis) {
    return Instant.ofEpochMilli(millis).toString();
  }

  static String name(TraceColumn column) {
    return Chars.quoteWhole(column.name());
  }

  static String names(List<String> names) {
    String listed =
        names.stream().limit(NAMES_LISTED).map(Chars::quote).collect(Collectors.joining(", "));
    return names.size() > NAMES_LISTED
        ? listed + " and " + count(names.size() - NAMES_LISTED) + " more"
        : listed;
  }

  /** An option with a column's name, which is quoted unless it is plain. */
  static String option(String option, TraceColumn column) {
    return option + " " + (column.name().matches("[\\w.]+") ? column.name() : name(column));
  }

  private static String rounded(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
  }
}
