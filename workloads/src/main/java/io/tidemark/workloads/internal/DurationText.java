package io.tidemark.workloads.internal;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code 250ms}, {@code 1.5s}, {@code 2m}, {@code 1h}, {@code 7d} and {@code 0}. */
public final class DurationText {
  private static final Pattern FORM = Pattern.compile("(\\d+(?:\\.\\d+)?) ?(ms|s|min|m|h|d)");

  private DurationText() {}

  /** Throws IllegalArgumentException with a sentence for the user. */
  public static Duration parse(String text) {
    if (text.strip().equals("0")) {
      return Duration.ZERO;
    }
    Matcher parts = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "'" + text + "' is no duration; write 250ms, 5s, 2m, 1h or 0");
    }
    long unit =
        switch (parts.group(2)) {
          case "ms" -> 1;
          case "s" -> 1_000;
          case "h" -> 3_600_000;
          case "d" -> 86_400_000;
          default -> 60_000;
        };
    BigDecimal millis = new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(unit));
    try {
      return Duration.ofMillis(millis.longValueExact());
    } catch (ArithmeticException e) {
      boolean whole = millis.stripTrailingZeros().scale() <= 0;
      throw new IllegalArgumentException(
          "'" + text + (whole ? "' is too long" : "' is not a whole number of milliseconds"), e);
    }
  }
}
