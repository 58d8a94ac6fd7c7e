package io.tidemark.enginetests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;

/**
 * Tells from a job's counts how many records it lost. That is exact unless a key has several
 * records and the windows hop.
 */
final class WindowCounts {
  private final Map<String, Long> records = new HashMap<>();
  private final Map<String, Long> missing = new HashMap<>();
  private final boolean keyed;

  WindowCounts(AdviceTrial trial) {
    keyed = trial.keyed();
    WindowShape windows = trial.job().windows();
    for (TraceEvent event : trial.trace().events()) {
      if (event.isTimed()) {
        records.merge(keyed ? event.key() : "", 1L, Long::sum);
        missing.merge(keyed ? event.key() : "", windows.countAt(event.time()), Long::sum);
      }
    }
  }

  void add(Object key, long count) {
    missing.merge(keyed ? key.toString() : "", -count, Long::sum);
  }

  /** The records that miss at least one window. */
  long lost() {
    assertThat(missing.values()).as("results that count too much").noneMatch(count -> count < 0);
    return records.entrySet().stream()
        .mapToLong(key -> Math.min(key.getValue(), missing.get(key.getKey())))
        .sum();
  }
}
