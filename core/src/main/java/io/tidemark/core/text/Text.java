package io.tidemark.core.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Numbers and names as a reader wants them, the same in every locale. Safe from any thread. */
public final class Text {
  /** Stands for a figure that is not known. */
  public static final String NONE = "n/a";

  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u2028-\\u202e\\u2066-\\u2069]");
  private static final Pattern BREAKS = Pattern.compile("\\s*" + CONTROL + "+\\s*");

  private static final Pattern DECIMAL =
      Pattern.compile("-?\\d{1,30}(\\.\\d+)?([eE][+-]?\\d{1,2})?");

  private Text() {}

  /** A whole number with thousands separated. */
  public static String count(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  /** A count with its noun, whose plural takes an s: "1 replay", "2 replays". */
  public static String count(long value, String noun) {
    return count(value) + " " + noun + (value == 1 ? "" : "s");
  }

  /** Three significant digits, but every digit before the point. */
  public static String number(double value) {
    if (!Double.isFinite(value)) {
      return NONE;
    }
    if (Math.abs(value) >= 1000) {
      return String.format(Locale.ROOT, "%,.0f", value);
    }
    return BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
  }

  /** A share, where 1 is 100%. */
  public static String percent(double share) {
    return Double.isFinite(share) ? number(100 * share) + "%" : NONE;
  }

  /** A share with every digit that it was given: 0.25%. */
  public static String percent(BigDecimal share) {
    return share.movePointRight(2).stripTrailingZeros().toPlainString() + "%";
  }

  /** A count as a share of another: 0.792%. */
  public static String share(long count, long of) {
    return percent((double) count / (double) of);
  }

  /** A count with its share of another: 76 (0.792%). */
  public static String part(long count, long of) {
    return count(count) + " (" + share(count, of) + ")";
  }

  /** Epoch milliseconds in ISO 8601. */
  public static String instant(long millis) {
    return Instant.ofEpochMilli(millis).toString();
  }

  /** A user's text for a message: in quotes, on one line, and cut off if it is long. */
  public static String quote(String text) {
    return quoteWhole(text.length() > 60 ? text.substring(0, 60) + "..." : text);
  }

  /** The same in full, for a name that the user is to type back. */
  public static String quoteWhole(String text) {
    return "'" + withoutControls(text) + "'";
  }

  /** Puts a space for each control character, line break or change of direction. */
  public static String withoutControls(String text) {
    return CONTROL.matcher(text).replaceAll(" ");
  }

  /** At most so many of a user's names, quoted: "'a', 'b' and 3 more". */
  public static String quoteSome(List<String> names, int most) {
    String shown = names.stream().limit(most).map(Text::quote).collect(Collectors.joining(", "));
    return names.size() > most ? shown + " and " + count(names.size() - most) + " more" : shown;
  }

  /** Replaces line breaks and control characters, which a terminal would obey, by a space. */
  public static String oneLine(String text) {
    return BREAKS.matcher(text).replaceAll(" ").strip();
  }

  /** The names as a phrase: "a, b and c". */
  public static String list(List<String> names) {
    int last = names.size() - 1;
    return last < 1
        ? String.join("", names)
        : String.join(", ", names.subList(0, last)) + " and " + names.get(last);
  }

  /** A relative change with its sign, to a tenth of a percent, and up to a hundredfold. */
  public static String change(double share) {
    if (share >= 100) {
      return "over +10,000%";
    }
    return Double.isFinite(share) ? String.format(Locale.ROOT, "%+,.1f%%", 100 * share) : NONE;
  }

  /** A decimal number, or NaN for any other text. */
  public static double parse(String text) {
    return DECIMAL.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
  }

  /** A part of a file name that is safe on every system, and differs for different names. */
  public static String fileName(String name) {
    return name.matches("[a-z0-9-]{1,40}") ? name : Integer.toHexString(name.hashCode());
  }
}
