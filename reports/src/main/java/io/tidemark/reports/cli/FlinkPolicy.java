package io.tidemark.reports.cli;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.EventTime;
import io.tidemark.core.Parameter;
import io.tidemark.core.StrategyProvider;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.plugin.Idling;
import io.tidemark.strategies.plugin.PluginException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.util.clock.RelativeClock;
import org.jspecify.annotations.Nullable;

/**
 * A Flink {@code WatermarkStrategy} or {@code WatermarkGenerator} as a policy. One whose
 * constructor takes a {@link Duration}, or milliseconds, is tried with each bound.
 */
record FlinkPolicy(Constructor<?> constructor) implements StrategyProvider {
  static Optional<StrategyProvider> of(Class<?> type) {
    if (!WatermarkGeneratorSupplier.class.isAssignableFrom(type)
        && !WatermarkGenerator.class.isAssignableFrom(type)) {
      return Optional.empty();
    }
    for (Class<?>[] parameters : new Class<?>[][] {{Duration.class}, {long.class}, {}}) {
      for (Constructor<?> each : type.getConstructors()) {
        if (Arrays.equals(each.getParameterTypes(), parameters)) {
          return Optional.of(new FlinkPolicy(each));
        }
      }
    }
    throw new PluginException(
        type.getName()
            + " needs a public constructor that takes a Duration, a long of milliseconds, or nothing");
  }

  @Override
  public String name() {
    return StringUtils.left(constructor.getDeclaringClass().getSimpleName(), 40);
  }

  @Override
  public Parameter parameter() {
    return constructor.getParameterCount() == 0 ? Parameter.NONE : Parameter.MAX_LATENESS;
  }

  @Override
  @SuppressWarnings("unchecked") // The generator is given no event.
  public BatchStrategy create(WatermarkManager manager) {
    Split split = new Split(manager);
    Duration bound = manager.config().maxLateness();
    try {
      Object argument =
          List.of(constructor.getParameterTypes()).contains(long.class) ? bound.toMillis() : bound;
      Object made =
          constructor.getParameterCount() == 0
              ? constructor.newInstance()
              : constructor.newInstance(argument);
      split.generator =
          (WatermarkGenerator<@Nullable Object>)
              (made instanceof WatermarkGeneratorSupplier<?> supplier
                  ? supplier.createWatermarkGenerator(split)
                  : made);
      return split;
    } catch (InvocationTargetException e) {
      throw ExceptionUtils.asRuntimeException(e.getTargetException());
    } catch (ReflectiveOperationException e) {
      throw new PluginException(name() + " must be a public class that is not abstract");
    }
  }

  /** What Flink is to the generator of one split. */
  @SuppressWarnings("NullAway.Init") // The generator is made with the split.
  private static final class Split
      implements BatchStrategy,
          Idling,
          WatermarkGeneratorSupplier.Context,
          WatermarkOutput,
          RelativeClock {
    private final WatermarkManager manager;
    private WatermarkGenerator<@Nullable Object> generator;
    private boolean idle;

    Split(WatermarkManager manager) {
      this.manager = manager;
    }

    @Override
    public void process(long[] times, int offset, int length, BatchResult result) {
      result.begin(length);
      for (int i = 0; i < length; i++) {
        if (times[offset + i] < manager.currentWatermark()) {
          result.markLate(i);
        }
        try {
          generator.onEvent(null, times[offset + i], this);
        } catch (NullPointerException e) {
          throw new PluginException(
              "it seems to read its event, which is null here; use the timestamp that onEvent is given");
        }
      }
      if (length == 0) {
        generator.onPeriodicEmit(this);
      }
      result.end(0, 0, 0);
    }

    @Override
    public boolean isIdle() {
      return idle;
    }

    @Override
    public void emitWatermark(Watermark watermark) {
      idle = false;
      // Flink's includes its own millisecond, and its least stands for none.
      if (watermark.getTimestamp() != NO_TIME) {
        manager.advanceTo(EventTime.plus(watermark.getTimestamp(), 1));
      }
    }

    @Override
    public void markIdle() {
      idle = true;
    }

    @Override
    public void markActive() {
      idle = false;
    }

    @Override
    public MetricGroup getMetricGroup() {
      return new UnregisteredMetricsGroup();
    }

    @Override
    public RelativeClock getInputActivityClock() {
      return this;
    }

    @Override
    public long relativeTimeMillis() {
      return manager.now();
    }

    @Override
    public long relativeTimeNanos() {
      return manager.now() * 1_000_000;
    }
  }
}
