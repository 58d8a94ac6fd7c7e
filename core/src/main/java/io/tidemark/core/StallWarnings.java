package io.tidemark.core;

import java.time.Duration;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Warns, at most once a minute, of an input that has held the watermark back for a minute or more.
 * Times are milliseconds on any clock that does not go back. For one thread. It is public for the
 * Flink module.
 */
public final class StallWarnings {
  /** The shortest stall, and the least time between two warnings. */
  public static final long INTERVAL_MILLIS = 60_000;

  private final Consumer<String> warn;
  private long quietUntil = Long.MIN_VALUE;

  /** Gives each warning to {@code warn}. */
  public StallWarnings(Consumer<String> warn) {
    this.warn = Objects.requireNonNull(warn, "warn");
  }

  /**
   * Warns of the input that holds the watermark back, if a warning is due. A silence within the
   * idle timeout is no stall.
   *
   * @param input the subject of the message
   * @param stuckMillis for how long its event time has not risen while another input is ahead
   */
  public void check(
      String input, long silentMillis, long stuckMillis, WatermarkConfig config, long now) {
    if (silentMillis >= INTERVAL_MILLIS) {
      long timeout = config.idleTimeout().map(Duration::toMillis).orElse(0L);
      if (silentMillis > timeout && takeTurn(now)) {
        warn.accept(
            "%s has had no timed record for %d s, and holds the watermark back. %s"
                .formatted(
                    input,
                    silentMillis / 1000,
                    config.idleTimeout().isEmpty()
                        ? "To go on without it, set idleTimeout; what it sends later may be late"
                        : "Its idleTimeout runs once the others have caught up, or are paused"));
      }
    } else if (stuckMillis - silentMillis >= INTERVAL_MILLIS && takeTurn(now)) {
      warn.accept(
          ("%s holds the watermark back: it sends records, but their times have not risen for %d s."
                  + " No idleTimeout helps with that; check the sender's clock")
              .formatted(input, stuckMillis / 1000));
    }
  }

  /** Gives a warning of the caller's own, if one is due. */
  public void check(long stalledMillis, long now, String warning) {
    if (stalledMillis >= INTERVAL_MILLIS && takeTurn(now)) {
      warn.accept(warning);
    }
  }

  private boolean takeTurn(long now) {
    boolean due = now >= quietUntil;
    quietUntil = due ? EventTime.plus(now, INTERVAL_MILLIS) : quietUntil;
    return due;
  }
}
