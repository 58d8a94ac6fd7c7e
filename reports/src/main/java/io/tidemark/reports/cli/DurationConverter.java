package io.tidemark.reports.cli;

import io.tidemark.workloads.internal.DurationText;
import java.time.Duration;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Gives picocli a {@link DurationText}, and its refusals without the exception's name. */
final class DurationConverter implements ITypeConverter<Duration> {
  @Override
  public Duration convert(String text) {
    try {
      return DurationText.parse(text);
    } catch (IllegalArgumentException refusal) {
      throw new TypeConversionException(refusal.getMessage());
    }
  }
}
