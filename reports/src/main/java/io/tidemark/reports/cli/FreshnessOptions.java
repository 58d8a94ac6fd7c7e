package io.tidemark.reports.cli;

import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.workloads.freshness.FreshnessMeter;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that has a replay weigh late records against watermark lag. */
final class FreshnessOptions {
  private static final BigDecimal BESIDE_PLUGINS = new BigDecimal("0.01");

  @Option(
      names = "--adaptive",
      paramLabel = "SHARE",
      converter = ShareConverter.class,
      description =
          "Also tries a bound that tunes itself to this late share, such as 1%%, up to --max-lateness.")
  private @Nullable BigDecimal share;

  /** Returns a meter for the caller to close, or null if there is no share and no plug-in. */
  @Nullable FreshnessMeter meter(
      WatermarkConfig config, Map<String, ? extends StrategyFactory> plugins) {
    if (share == null) {
      return plugins.isEmpty() ? null : new FreshnessMeter(config, BESIDE_PLUGINS, plugins);
    }
    if (share.doubleValue() <= 0 || share.doubleValue() >= 1) {
      throw new IllegalArgumentException(
          "--adaptive must be above 0% and below 100%; advise --max-late 0% finds the bound that"
              + " makes nothing late");
    }
    return new FreshnessMeter(config, share, plugins);
  }
}
