package io.tidemark.workloads.diagnose;

import static io.tidemark.core.EventTime.NO_TIME;

import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** The records of a trace whose clock is wrong. Immutable. */
public final class Suspects {
  private final List<ClockFault> faults;

  Suspects(List<ClockFault> faults) {
    this.faults = faults.stream().filter(fault -> fault.marks() != null).toList();
  }

  /** Returns whether this record of the trace is one, given what its reader gave. */
  public boolean test(int partition, long time, long arrival, long line) {
    for (int i = 0; i < faults.size() && time != NO_TIME; i++) {
      ClockFault.Marks marks = faults.get(i).marks();
      if (marks != null && marks.test(partition, Block.tame(time), Block.tame(arrival), line)) {
        return true;
      }
    }
    return false;
  }

  /** Returns how many there are. A sender's records in a sampled trace are an estimate. */
  public long count() {
    return faults.stream().mapToLong(ClockFault::records).sum();
  }

  /** Returns what a job can do: it sets aside a record that any of these matches. */
  public List<Guard> guards() {
    return faults.stream().map(ClockFault::guard).filter(Objects::nonNull).distinct().toList();
  }

  /** Returns what the guards set aside, as a phrase. */
  public String describeGuards() {
    return guards().stream().map(Guard::describe).collect(Collectors.joining(", and "));
  }
}
