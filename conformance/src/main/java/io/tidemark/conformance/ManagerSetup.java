package io.tidemark.conformance;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.core.LatePolicy;
import io.tidemark.core.WatermarkConfig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/**
 * A manager's settings as plain numbers of its unit, which shrinking can change.
 *
 * @param maxFutureSkew or {@link #OFF}
 */
record ManagerSetup(
    long maxLateness, long minAdvance, long maxFutureSkew, LatePolicy policy, TimeUnit unit) {
  /** The skew of a manager without a future guard. */
  static final long OFF = -1;

  private static final WatermarkConfig DEFAULTS = WatermarkConfig.defaults();

  /** Returns the settings as a manager takes them. */
  WatermarkConfig config() {
    WatermarkConfig config =
        DEFAULTS
            .withTimeUnit(unit)
            .withMaxLateness(duration(maxLateness))
            .withMinAdvance(duration(minAdvance))
            .withLatePolicy(policy);
    return guarded()
        ? config.withMaxFutureSkew(duration(maxFutureSkew))
        : config.withoutMaxFutureSkew();
  }

  /** Returns the request that starts a manager. */
  ObjectNode request() {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("op", "manager");
    json.put("maxLateness", Long.toString(maxLateness));
    json.put("minAdvance", Long.toString(minAdvance));
    json.put("maxFutureSkew", guarded() ? Long.toString(maxFutureSkew) : null);
    json.put("latePolicy", policy.name());
    return unit == MILLISECONDS ? json : json.put("timeUnit", unit.name());
  }

  /** Returns the settings for a reader. */
  String words() {
    List<String> set = new ArrayList<>();
    if (unit != MILLISECONDS) {
      set.add("times in " + unit.name().toLowerCase(Locale.ROOT));
    }
    set.add("maxLateness " + withDefaultMark(maxLateness, DEFAULTS.maxLateness()));
    set.add("minAdvance " + withDefaultMark(minAdvance, DEFAULTS.minAdvance()));
    if (guarded()) {
      set.add("maxFutureSkew " + maxFutureSkew);
    }
    if (!hasDefaultPolicy()) {
      set.add("the policy " + policy);
    }
    return "a manager with " + String.join(", ", set);
  }

  boolean guarded() {
    return maxFutureSkew != OFF;
  }

  boolean hasDefaultPolicy() {
    return policy == DEFAULTS.latePolicy();
  }

  Stream<ManagerSetup> simpler() {
    return Stream.of(
        new ManagerSetup(maxLateness, minAdvance, OFF, policy, unit),
        new ManagerSetup(maxLateness, minAdvance, maxFutureSkew, DEFAULTS.latePolicy(), unit));
  }

  Stream<ManagerSetup> withOneMoreDefault() {
    long lateness = unit.convert(DEFAULTS.maxLateness());
    long advance = unit.convert(DEFAULTS.minAdvance());
    return Stream.of(
            new ManagerSetup(lateness, minAdvance, maxFutureSkew, policy, unit),
            new ManagerSetup(maxLateness, advance, maxFutureSkew, policy, unit))
        .filter(other -> !other.equals(this));
  }

  ManagerSetup mapNumbers(LongUnaryOperator change) {
    LongUnaryOperator amount = change.andThen(number -> Math.max(0, number));
    return new ManagerSetup(
        amount.applyAsLong(maxLateness),
        amount.applyAsLong(minAdvance),
        guarded() ? amount.applyAsLong(maxFutureSkew) : OFF,
        policy,
        unit);
  }

  private String withDefaultMark(long amount, Duration standard) {
    return amount + (duration(amount).equals(standard) ? " (the default)" : "");
  }

  private Duration duration(long amount) {
    return Duration.of(amount, unit.toChronoUnit());
  }
}
