package io.tidemark.advisor.snippet;

import io.tidemark.simulator.engine.Deployment;
import io.tidemark.simulator.window.FixedWindows;
import io.tidemark.simulator.window.SessionWindows;
import io.tidemark.simulator.window.Windows;
import io.tidemark.traces.column.TraceColumn.Origin;

/** The job in the Kafka Streams DSL. */
final class KafkaStreamsTopology {
  private static final String STREAMS = "org.apache.kafka.streams";
  private static final JavaRecords VALUES =
      new JavaRecords("value", "Map<?, ?>", "get", "record.timestamp()");

  private KafkaStreamsTopology() {}

  static void write(AdvisedJob job, Listing out) {
    Windows windows = job.windows();
    if (windows == null) {
      throw new Inexpressible("Only its windows have a grace. Advise again with --window.");
    }
    out.assume(
        "builder is your StreamsBuilder, topic the name of the topic, and valueSerde a"
            + " Serde<Map<String, Object>>. For another class, change the get calls.");
    out.assumeTimes(job, job.time(), job.arrival());
    out.assumePartitions(job, "partition");
    out.use("java.util", "Map");
    out.use(STREAMS + ".processor", "TimestampExtractor");
    out.use(STREAMS + ".kstream", "Consumed", "KTable", "Materialized", "Suppressed", "Windowed");
    out.use("org.apache.kafka.common.serialization", "Serde", "Serdes");
    out.use("org.apache.kafka.common.utils", "Bytes");

    out.comment("Kafka Streams skips a record whose time is negative, and logs it.");
    out.code("TimestampExtractor eventTime = (record, partitionTime) -> {");
    if (!job.time().path().isKafkaTimestamp() || !job.guards().isEmpty()) {
      out.code(
          "  Map<?, ?> value = record.value() == null ? Map.of() : (Map<?, ?>) record.value();");
    }
    VALUES.writeEventTime(job, "-1", out);
    out.code("};");
    writeCounts(job, grouping(job, out), windows, out);
  }

  /** Declares keySerde, and returns the call that groups the stream. */
  private static String grouping(AdvisedJob job, Listing out) {
    FieldPath key = job.key();
    if (key == null) {
      out.assumeKey(job);
      out.use("org.apache.kafka.common.serialization", "StringSerializer");
      out.comment("A deserializer is the one place where a key can change without a repartition.");
      out.code(
          "Serde<String> keySerde = Serdes.serdeFrom(new StringSerializer(), (name, bytes) -> \"all\");");
      return "groupByKey()";
    }
    out.code("Serde<String> keySerde = Serdes.String();");
    if (!job.job().merges(Deployment.Merge.REGROUPED)) {
      out.assume(
          "The topic is keyed by %s, as text. Any other key needs groupBy, whose repartition mixes the partitions and changes the loss.",
          key.describe(out));
      return "groupByKey()";
    }
    out.assume(
        "The job reads no backlog, in which the partitions would take turns after the repartition and lose their records.");
    out.use(STREAMS + ".kstream", "Grouped");
    out.use("java.util", "Optional");
    String value =
        key.origin() == Origin.KAFKA_KEY ? "key == null ? \"\" : key" : VALUES.text(key, out);
    return "groupBy((key, value) -> Optional.of(%s)\n        .filter(text -> !text.isEmpty()).orElse(null), Grouped.with(keySerde, valueSerde))"
        .formatted(value);
  }

  private static void writeCounts(AdvisedJob job, String grouping, Windows windows, Listing out) {
    long bound = job.boundMillis();
    out.code("Duration grace = " + out.duration(bound) + ";");
    String store = windows instanceof SessionWindows ? "SessionStore" : "WindowStore";
    long length;
    String assigner;
    if (windows instanceof FixedWindows fixed) {
      length = fixed.sizeMillis();
      assigner = timeWindows(fixed, bound, out);
    } else {
      out.use(STREAMS + ".kstream", "SessionWindows");
      length = ((SessionWindows) windows).gapMillis();
      assigner =
          "SessionWindows.ofInactivityGapAndGrace(%s, grace)".formatted(out.duration(length));
    }
    out.use(STREAMS + ".state", store);
    out.code(
        """
        KTable<Windowed<String>, Long> counts = builder
            .stream(topic, Consumed.with(keySerde, valueSerde).withTimestampExtractor(eventTime))
            .%s
            .windowedBy(%s)
            .count(Materialized.<String, Long, %s<Bytes, byte[]>>with(Serdes.String(), Serdes.Long())
                .withRetention(grace.plusMillis(%s))
                .withCachingDisabled()) // A cache would hold results until the next commit.
            .suppress(Suppressed.untilWindowCloses(Suppressed.BufferConfig.unbounded()))%s;
        """,
        grouping, assigner, store, Listing.number(length), total(job, windows, out));
    out.comment("Put your reduce or aggregate in place of count.");
  }

  /**
   * Without a key each partition counts a window on its own. A sum that has no window loses
   * nothing.
   */
  private static String total(AdvisedJob job, Windows windows, Listing out) {
    if (job.key() != null || job.partitions() == 1 || !(windows instanceof FixedWindows fixed)) {
      return "";
    }
    out.use(STREAMS + ".kstream", "Grouped", "WindowedSerdes");
    return """

            .toStream() // Each partition has counted its own part, so those are added up.
            .groupBy((window, count) -> window,
                Grouped.with(WindowedSerdes.timeWindowedSerdeFrom(String.class, %s), Serdes.Long()))
            .reduce(Long::sum)\
        """
        .formatted(Listing.number(fixed.sizeMillis()));
  }

  private static String timeWindows(FixedWindows fixed, long bound, Listing out) {
    if (fixed.offsetMillis() > 0) {
      throw new Inexpressible(
          "Its TimeWindows have no offset. Write a Windows class of your own with a grace of %s ms, or advise again without --window-offset."
              .formatted(bound));
    }
    out.use(STREAMS + ".kstream", "TimeWindows");
    String hop =
        fixed.hop() ? "\n        .advanceBy(" + out.duration(fixed.slideMillis()) + ")" : "";
    return "TimeWindows.ofSizeAndGrace(" + out.duration(fixed.sizeMillis()) + ", grace)" + hop;
  }
}
