package io.tidemark.reports.cli;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads 1% or 0.01. A decimal, since 0.29 as a double would allow 28 late records in 100. */
final class ShareConverter implements ITypeConverter<BigDecimal> {
  private static final Pattern FORM = Pattern.compile("(\\d+|\\d*\\.\\d+) ?(%?)");

  @Override
  public BigDecimal convert(String text) {
    Matcher parts = FORM.matcher(text.strip());
    if (parts.matches()) {
      boolean percent = !parts.group(2).isEmpty();
      BigDecimal share = new BigDecimal(parts.group(1)).movePointLeft(percent ? 2 : 0);
      // A bare 1 is refused: it may mean 1% as well as all.
      if (share.compareTo(BigDecimal.ONE) < (percent ? 1 : 0)) {
        return share;
      }
    }
    throw new TypeConversionException(
        "'" + text + "' is no share; write 0% to 100%, or a fraction below 1 such as 0.01");
  }
}
