package io.tidemark.strategies.plugin;

/** A strategy that can say, as a Flink generator does, that a replay should not wait for it. */
public interface Idling {
  /** Returns whether its partition is idle. It is called on the strategy's own thread. */
  boolean isIdle();
}
