package io.tidemark.enginetests;

import java.util.List;
import java.util.Optional;

/**
 * What became of a trace.
 *
 * @param droppedLines the records that are in no window's result, in ascending order
 * @param partlyDropped how many records are in some of their windows but not in all
 * @param closed empty where a harness cannot see when windows close
 */
record Outcome(List<Integer> droppedLines, long partlyDropped, Optional<Closed> closed) {
  /** The windows that closed before the trace ended. With none, the delays are 0. */
  record Closed(long windows, long delayP50Millis, long delayP99Millis) {}
}
