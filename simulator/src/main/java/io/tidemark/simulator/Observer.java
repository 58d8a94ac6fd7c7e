package io.tidemark.simulator;

import io.tidemark.core.block.Block;

/** Takes figures from a replay, on its thread, and changes nothing. */
public interface Observer {
  /** Takes the next block, after the job has had all of it. */
  void observe(Block block, BlockOutcome outcome);
}
