package io.tidemark.strategies;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.Harness.Outcome;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The four variants' rules, word for word and with no kernel, on a real manager. */
final class RuleModel {
  private final String name;
  private final WatermarkManager manager;
  private final WatermarkConfig config;
  private final int sampleEvery;
  private final long interval;
  private final List<Integer> late = new ArrayList<>();
  private int updates;
  private int advances;
  private Long atLastUpdate;
  private long pending = NO_TIME;

  /** {@code interval} is both the epoch and the threshold, in milliseconds. */
  RuleModel(String name, WatermarkConfig config, int sampleEvery, long interval) {
    this.name = name;
    this.config = config;
    this.manager = new WatermarkManager(0, config.withoutMaxFutureSkew());
    this.sampleEvery = sampleEvery;
    this.interval = interval;
  }

  Outcome batch(long now, long[] batch) {
    late.clear();
    updates = 0;
    advances = 0;
    long[] times = batch.clone();
    int future = 0;
    for (int i = 0; i < times.length; i++) {
      if (config.maxFutureSkew().isPresent() && isFuture(times[i], now)) {
        times[i] = NO_TIME;
        future++;
      }
    }
    manager.countFuture(future);
    long max = Arrays.stream(times).max().orElse(NO_TIME);
    switch (name) {
      case "batch-max" -> {
        update(max);
        judgeEvery(1, times);
      }
      case "sampled" -> {
        judgeEvery(sampleEvery, times);
        update(max);
      }
      case "epoch" -> {
        judgeEvery(1, times);
        pending = Math.max(pending, max);
        if (pending != NO_TIME && isDue(now, interval)) {
          update(pending);
          pending = NO_TIME;
          atLastUpdate = now;
        }
      }
      case "conditional" -> {
        for (int i = 0; i < times.length; i++) {
          if (times[i] != NO_TIME
              && isDue(times[i], config.timeUnit().convert(Duration.ofMillis(interval)))) {
            update(times[i]);
            atLastUpdate = times[i];
          }
          judge(i, times);
        }
      }
      default -> throw new IllegalArgumentException(name);
    }
    return new Outcome(List.copyOf(late), future, updates, advances, manager.metrics());
  }

  private boolean isDue(long value, long margin) {
    return atLastUpdate == null || exceeds(value, BigInteger.valueOf(atLastUpdate), margin);
  }

  private boolean isFuture(long time, long now) {
    TimeUnit unit = config.timeUnit();
    BigInteger perMilli = BigInteger.valueOf(unit.convert(Duration.ofMillis(1)));
    long skew = unit.convert(config.maxFutureSkew().orElseThrow());
    return time != NO_TIME && exceeds(time, BigInteger.valueOf(now).multiply(perMilli), skew);
  }

  private void update(long time) {
    if (time != NO_TIME) {
      updates++;
      advances += manager.update(time) ? 1 : 0;
    }
  }

  private void judgeEvery(int stride, long[] times) {
    for (int i = 0; i < times.length; i += stride) {
      judge(i, times);
    }
  }

  private void judge(int index, long[] times) {
    if (manager.isLate(times[index]).late()) {
      late.add(index);
    }
  }

  private static boolean exceeds(long value, BigInteger base, long margin) {
    BigInteger limit = base.add(BigInteger.valueOf(margin));
    return BigInteger.valueOf(value).compareTo(limit) > 0;
  }
}
