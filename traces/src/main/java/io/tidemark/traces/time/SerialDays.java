package io.tidemark.traces.time;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.regex.Pattern;

/** A spreadsheet's own form of a time: days since 30 December 1899, such as 46095.99994. */
final class SerialDays implements TimeFormat {
  private static final Pattern FORM = Pattern.compile("\\d{5}([.,]\\d{1,30})?");
  private static final BigDecimal EPOCH_DAY = BigDecimal.valueOf(25_569);
  private static final BigDecimal DAY_MILLIS = BigDecimal.valueOf(86_400_000);

  @Override
  public long parse(String text, ZoneId assumed, Years years) throws BadValue {
    if (!matches(text)) {
      throw new BadValue("is not a spreadsheet's day number, as --time-format excel says");
    }
    BigDecimal days = new BigDecimal(text.replace(',', '.')).subtract(EPOCH_DAY);
    // Rounded, not floored: a fraction of a day only approximates the time that was typed.
    long local = days.multiply(DAY_MILLIS).setScale(0, RoundingMode.HALF_UP).longValue();
    return Zones.toEpochMillis(local, assumed);
  }

  @Override
  public boolean matches(String text) {
    return FORM.matcher(text).matches();
  }

  @Override
  public String toString() {
    return "excel";
  }
}
