package io.tidemark.reports.cli;

import static io.tidemark.reports.cli.Failures.require;

import io.tidemark.core.text.Durations;
import io.tidemark.simulator.window.FixedWindows;
import io.tidemark.simulator.window.SessionWindows;
import io.tidemark.simulator.window.Windows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** The options that describe a job's windows. */
final class WindowOptions {
  @Option(
      names = "--window",
      paramLabel = "D",
      description = "Predicts what a job with windows of this size drops, and its results' delay.")
  private List<Duration> sizes = new ArrayList<>();

  @Option(
      names = "--slide",
      paramLabel = "D",
      description = "Makes the windows hop: one starts every D.")
  private @Nullable Duration slide;

  @Option(
      names = "--window-offset",
      paramLabel = "D",
      converter = Offset.class,
      description = "Shifts the windows from the epoch, such as -8h for days in UTC+8.")
  private @Nullable Duration offset;

  @Option(
      names = "--session-gap",
      paramLabel = "D",
      description = "Session windows, which end after a silence this long.")
  private @Nullable Duration gap;

  @Option(
      names = "--key-column",
      paramLabel = "C",
      description =
          "Gives each value of this column windows of its own. Sessions need it, or none.")
  private @Nullable String keyColumn;

  /** Null if none are asked for. */
  @Nullable Windows windows() {
    require(
        sizes.size() < 2,
        "chained windows are not modelled. The nearest question is the first --window alone, since later ones get only results that are on time");
    Duration size = sizes.isEmpty() ? null : sizes.get(0);
    if (size == null) {
      require(slide == null, "--slide needs --window");
      require(offset == null, "--window-offset needs --window");

      require(gap == null || !gap.isZero(), "--session-gap must be at least 1ms");
      require(
          gap == null || keyColumn != null,
          "--session-gap needs --key-column, since each key has sessions of its own; write --key-column none if the job has one key");
      return gap == null ? null : new SessionWindows(gap.toMillis());
    }
    require(gap == null, "--window and --session-gap are two kinds of window; give one");
    try {
      return new FixedWindows(
          size.toMillis(),
          (slide == null ? size : slide).toMillis(),
          offset == null ? 0 : offset.toMillis());
    } catch (IllegalArgumentException e) {
      // Each message starts with the name of its option.
      throw new IllegalArgumentException("--" + e.getMessage(), e);
    }
  }

  @Nullable String keyColumn() {
    return keyColumn;
  }

  /** A duration that may be negative, as Flink's offsets for eastern zones are. */
  static final class Offset implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) throws Exception {
      ITypeConverter<Duration> length = Tidemark.converter(Durations::parse);
      return text.startsWith("-")
          ? length.convert(text.substring(1)).negated()
          : length.convert(text);
    }
  }
}
