package io.tidemark.simulator.workload;

import io.tidemark.core.WatermarkConfig;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Each {@link Workload} and {@link DriftingWorkload}, by its label. Safe from any thread. */
public final class Workloads {
  private Workloads() {}

  /** Returns the labels of the workloads whose late records are placed behind a bound. */
  public static List<String> bounded() {
    return Stream.of(Workload.values()).map(Workload::label).toList();
  }

  /** Returns the labels of the workloads whose delays are drawn without regard to a bound. */
  public static List<String> drifting() {
    return Stream.of(DriftingWorkload.values()).map(DriftingWorkload::label).toList();
  }

  /** Returns every label. */
  public static List<String> all() {
    return Stream.concat(bounded().stream(), drifting().stream()).toList();
  }

  /** Throws {@link IllegalArgumentException}, with every label, if this is none. */
  public static void require(String label) {
    if (!all().contains(label)) {
      throw new IllegalArgumentException(
          "unknown workload '" + label + "'; choose from " + String.join(", ", all()));
    }
  }

  /** Does {@link Workload#generate}. A drifting workload has no use for the rate or the config. */
  public static EventStream generate(
      String label, int records, double lateRate, WatermarkConfig config, long seed) {
    require(label);
    String constant = label.toUpperCase(Locale.ROOT).replace('-', '_');
    return drifting().contains(label)
        ? DriftingWorkload.valueOf(constant).generate(records, seed)
        : Workload.valueOf(constant).generate(records, lateRate, config, seed);
  }
}
