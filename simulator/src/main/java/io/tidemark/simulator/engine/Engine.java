package io.tidemark.simulator.engine;

import static io.tidemark.simulator.engine.Engine.Feature.ALLOWED_LATENESS;
import static io.tidemark.simulator.engine.Engine.Feature.EMIT_INTERVAL;
import static io.tidemark.simulator.engine.Engine.Feature.FUTURE_GUARD;
import static io.tidemark.simulator.engine.Engine.Feature.IDLE_TIMEOUT;

import java.util.Arrays;
import java.util.Optional;
import java.util.Set;

/** The engines that a replay can stand in for. docs/replay.md gives each one's rule. */
@SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
public enum Engine {
  /** {@code per-record} in each partition, merged as the coordinator does, with Flink's windows. */
  TIDEMARK("tidemark", "Tidemark", 0, IDLE_TIMEOUT, FUTURE_GUARD),

  /** Apache Flink, whose source has a split for each partition. */
  FLINK("flink", "Flink", 200, ALLOWED_LATENESS, IDLE_TIMEOUT, EMIT_INTERVAL, Feature.SOURCE_TASKS),

  /** Spark Structured Streaming, in micro-batches. */
  SPARK("spark", "Spark", 1000, EMIT_INTERVAL, Feature.SCHEDULE),

  /** Kafka Streams, with one task for each partition. */
  KAFKA_STREAMS("kafka-streams", "Kafka Streams", 0);

  /** What only some engines have. */
  public enum Feature {
    /** Windows stay open for a while after the watermark has passed them. */
    ALLOWED_LATENESS,

    /** A silent partition stops holding the watermark back. */
    IDLE_TIMEOUT,

    /** The watermark moves only at ticks of the clock. */
    EMIT_INTERVAL,

    /** The partitions are shared out among tasks, whose watermarks are merged by another rule. */
    SOURCE_TASKS,
    /** A job can be started now and then, to run until it has caught up. */
    SCHEDULE,
    /** Times far ahead of the clock are set aside. */
    FUTURE_GUARD
  }

  private final String label;
  private final String title;
  private final long defaultEmitMillis;
  private final Set<Feature> features;

  Engine(String label, String title, long defaultEmitMillis, Feature... features) {
    this.label = label;
    this.title = title;
    this.defaultEmitMillis = defaultEmitMillis;
    this.features = Set.of(features);
  }

  /** Returns the engine with this {@link #label}. */
  public static Optional<Engine> labelled(String label) {
    return Arrays.stream(values()).filter(engine -> engine.label.equals(label)).findFirst();
  }

  /** Returns its name in options and JSON, such as {@code kafka-streams}. */
  public String label() {
    return label;
  }

  /** Returns its name in a sentence, such as {@code Kafka Streams}. */
  public String title() {
    return title;
  }

  /** Returns whether the engine has the feature. */
  public boolean has(Feature feature) {
    return features.contains(feature);
  }

  long defaultEmitMillis() {
    return defaultEmitMillis;
  }
}
