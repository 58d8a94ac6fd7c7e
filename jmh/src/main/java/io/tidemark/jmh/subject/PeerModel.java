package io.tidemark.jmh.subject;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.simulator.engine.PeerRule;
import java.util.Optional;
import java.util.function.LongFunction;

/**
 * What a peer is meant to answer according to the replay's model of it, to check that we drive the
 * real class rightly. An instance belongs to one thread.
 */
public final class PeerModel implements BatchStrategy {
  private final BatchStrategy rule;

  private PeerModel(BatchStrategy rule) {
    this.rule = rule;
  }

  /** Returns the model of the named subject, if that is a peer. */
  public static Optional<StrategyFactory> of(String name) {
    return switch (name) {
      case Subjects.FLINK -> Optional.of(withBound(PeerRule::flink));
      case Subjects.JET -> Optional.of(withBound(PeerRule::jet));
      default -> Optional.empty();
    };
  }

  private static StrategyFactory withBound(LongFunction<BatchStrategy> rule) {
    return manager -> new PeerModel(rule.apply(manager.config().maxLateness().toMillis()));
  }

  @Override
  public void process(long[] times, int offset, int length, BatchResult result) {
    rule.process(times, offset, length, result);
  }
}
