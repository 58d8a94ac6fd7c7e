package io.tidemark.jmh.experiment;

import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.simulator.freshness.Freshness;
import io.tidemark.simulator.freshness.FreshnessMeter;
import io.tidemark.simulator.workload.DriftingWorkload;
import io.tidemark.simulator.workload.EventStream;
import io.tidemark.strategies.plugin.Plugins;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Late records against watermark lag on one stream: a {@code lateAgainstLag} entry. Immutable. */
public record StreamFreshness(String workload, Freshness figures) {
  private static final BigDecimal LATE_SHARE = new BigDecimal("0.01");
  private static final int RECORDS = 100_000;
  private static final long SEED = 1;

  /** Measures each drifting workload, under the default cap. */
  public static List<StreamFreshness> ofDrifting(Plugins plugins) {
    Duration cap = WatermarkConfig.defaults().maxLateness();
    return Stream.of(DriftingWorkload.values())
        .map(workload -> of(workload.label(), workload.generate(RECORDS, SEED), cap, plugins))
        .toList();
  }

  /** Measures a stream at a target of 1%, with a minAdvance of 0 as the fixed bounds have. */
  public static StreamFreshness of(
      String label, EventStream stream, Duration cap, Plugins plugins) {
    WatermarkConfig config =
        WatermarkConfig.defaults()
            .withMaxLateness(cap)
            .withMinAdvance(Duration.ZERO)
            .withoutMaxFutureSkew();
    Map<String, StrategyFactory> others = new LinkedHashMap<>();
    plugins.all().forEach(plugin -> others.put(plugin.name(), plugin));
    return new StreamFreshness(label, FreshnessMeter.measure(stream, config, LATE_SHARE, others));
  }
}
