package io.tidemark.core;

import java.util.Objects;
import java.util.function.Consumer;

/**
 * Warns, at most once a minute, of an input that has held the watermark back for a minute or more.
 * Times are milliseconds on any clock that does not go back. For one thread.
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
   * Warns of a silent input, if a warning is due. A silence within the idle timeout is no stall.
   *
   * @param input what holds the watermark back, as the subject of the message
   */
  public void check(String input, long silentMillis, WatermarkConfig config, long now) {
    if (silentMillis >= INTERVAL_MILLIS
        && config.idleTimeout().map(timeout -> silentMillis > timeout.toMillis()).orElse(true)
        && takeTurn(now)) {
      warn.accept(
          "%s has had no timed record for %d s, and holds the watermark back. %s"
              .formatted(
                  input,
                  silentMillis / 1000,
                  config.idleTimeout().isEmpty()
                      ? "To go on without it, set idleTimeout; what it sends later may then be late"
                      : "Its idleTimeout does not run while a backlog is being read"));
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
