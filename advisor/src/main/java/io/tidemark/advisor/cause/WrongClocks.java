package io.tidemark.advisor.cause;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.block.Records;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;

/** The records of a trace whose clock is wrong. Immutable. */
public final class WrongClocks {
  private final BitSet positions;
  private final List<Guard> guards;

  WrongClocks(BitSet positions, List<Guard> guards) {
    this.positions = positions;
    this.guards = guards.stream().distinct().toList();
  }

  /** Returns whether the record at this position of the trace is one. */
  public boolean has(long position) {
    return positions.get((int) position);
  }

  /** Returns how many there are. */
  public long count() {
    return positions.cardinality();
  }

  /** Returns the trace's records, with these as records without a time. */
  public Records setAsideIn(Records trace) {
    return trace.changedBy(
        block -> {
          for (int i = 0; i < block.size; i++) {
            block.times[i] = has(block.positions[i]) ? NO_TIME : block.times[i];
          }
        });
  }

  /** Returns what a job can do: it sets aside a record that any of these matches. */
  public List<Guard> guards() {
    return guards;
  }

  /** Returns what the guards set aside, as a phrase. */
  public String describeGuards() {
    return guards.stream().map(Guard::describe).collect(Collectors.joining(", and "));
  }
}
