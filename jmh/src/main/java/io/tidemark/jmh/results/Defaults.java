package io.tidemark.jmh.results;

import io.tidemark.core.text.Text;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The parameters of {@code BatchCostBenchmark} where a run names none, as JMH takes them. */
public final class Defaults {
  public static final String BATCH_SIZE = "1000";
  public static final String LATE_RATE = "0.01";
  public static final String WORKLOAD = "steady";
  public static final String FORM = "array";
  public static final String KERNEL = "auto";
  public static final String MIN_ADVANCE = "100";
  public static final String MAX_LATENESS = "60000";
  public static final String NULL_RATE = "0";
  public static final String TIME_UNIT = "ms";

  public static final String SEED = "1";
  public static final String SAMPLE_EVERY = "10";
  public static final String EPOCH = "10";
  public static final String THRESHOLD = "50";

  /** The settings of the variants, by name. */
  public static final Map<String, String> VARIANTS =
      Map.of("sampleEvery", SAMPLE_EVERY, "epoch", EPOCH, "threshold", THRESHOLD);

  /** Those that every cell has, by name. The others are left out unless they differ. */
  public static final SortedMap<String, String> PARAMS =
      Collections.unmodifiableSortedMap(
          new TreeMap<>(
              Map.ofEntries(
                  Map.entry(Names.BATCH_SIZE, BATCH_SIZE),
                  Map.entry(Names.LATE_RATE, LATE_RATE),
                  Map.entry(Names.WORKLOAD, WORKLOAD),
                  Map.entry(Names.FORM, FORM),
                  Map.entry(Names.KERNEL, KERNEL),
                  Map.entry(Names.MIN_ADVANCE, MIN_ADVANCE),
                  Map.entry("maxLateness", MAX_LATENESS))));

  private Defaults() {}

  /** Leaves out those others where they are at their defaults. */
  public static void dropUsual(String benchmark, Map<String, String> params) {
    if (benchmark.endsWith(Names.BATCH_COST) || benchmark.contains("." + Names.BATCH_COST + ".")) {
      params.computeIfPresent("nullRate", (name, rate) -> Text.parse(rate) == 0 ? null : rate);
      params.remove("timeUnit", TIME_UNIT);
      params.remove("seed", SEED);
      VARIANTS.forEach(params::remove);
    }
  }
}
