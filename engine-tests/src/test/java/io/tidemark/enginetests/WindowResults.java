package io.tidemark.enginetests;

import io.tidemark.enginetests.Outcome.Closed;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Gathers what a real engine emits. A record counts as kept only if a result names it. */
final class WindowResults {
  private final Trial trial;
  private final Map<Integer, Set<Long>> windowEndsByLine = new HashMap<>();
  private final List<Long> delays = new ArrayList<>();

  WindowResults(Trial trial) {
    this.trial = trial;
  }

  /** Takes one result, which lists its records' lines with commas. A window may have several. */
  void add(long windowEnd, String lines) {
    Arrays.stream(lines.split(",", -1))
        .map(line -> windowEndsByLine.computeIfAbsent(Integer.valueOf(line), l -> new HashSet<>()))
        .forEach(ends -> ends.add(windowEnd));
  }

  void closed(long windowEnd, long clock) {
    delays.add(clock - windowEnd);
  }

  Outcome dropsOnly() {
    return outcome(Optional.empty());
  }

  Outcome dropsAndClosedWindows() {
    return outcome(Optional.of(new Closed(delays.size(), delayAt(50), delayAt(99))));
  }

  private Outcome outcome(Optional<Closed> closed) {
    List<Integer> dropped = new ArrayList<>();
    long partlyDropped = 0;
    for (TraceEvent event : trial.trace().events()) {
      int reached = windowEndsByLine.getOrDefault(event.line(), Set.of()).size();
      if (reached == 0) {
        dropped.add(event.line());
      } else if (trial.job().windows() != null
          && reached < trial.job().windows().countAt(event.time())) {
        partlyDropped++;
      }
    }
    return new Outcome(dropped, partlyDropped, closed);
  }

  private long delayAt(int percentile) {
    long nearestRank = Math.max(1, (delays.size() * (long) percentile + 99) / 100);
    return delays.stream().sorted().skip(nearestRank - 1).findFirst().orElse(0L);
  }
}
