package io.tidemark.advisor.snippet;

import io.tidemark.simulator.window.FixedWindows;
import io.tidemark.simulator.window.SessionWindows;
import io.tidemark.simulator.window.Windows;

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
    Assumptions.times(job, job.time(), job.arrival(), out);
    Assumptions.partitions(job, "partition", out);
    out.use("java.util", "Map");
    out.use(STREAMS + ".processor", "TimestampExtractor");
    out.use(STREAMS + ".kstream", "Consumed", "KTable", "Materialized", "Suppressed", "Windowed");
    out.use("org.apache.kafka.common.serialization", "Serde", "Serdes", "StringSerializer");
    out.use("org.apache.kafka.common.utils", "Bytes");

    out.comment("Kafka Streams skips a record whose time is negative, and logs it.");
    out.code("TimestampExtractor eventTime = (record, partitionTime) -> {");
    if (!job.time().path().isKafkaTimestamp() || !job.guards().isEmpty()) {
      out.code(
          "  Map<?, ?> value = record.value() == null ? Map.of() : (Map<?, ?>) record.value();");
    }
    VALUES.writeEventTime(job, "-1", out);
    out.code("};");
    writeKeys(job, out);
    writeCounts(job.boundMillis(), windows, out);
  }

  /** A deserializer is the one place where a key can change without a repartition. */
  private static void writeKeys(AdvisedJob job, Listing out) {
    FieldPath key = job.key();
    out.code("Serde<String> keySerde = Serdes.serdeFrom(new StringSerializer(),");
    if (key == null) {
      Assumptions.key(job, out);
      out.code("    (name, bytes) -> \"all\");");
    } else {
      out.assume(
          "The topic is keyed by %s, as text. Any other key needs groupBy, whose repartition mixes the partitions and changes the loss."
              .formatted(key.describe(out)));
      out.use("java.nio.charset", "StandardCharsets");
      out.code(
          "    (name, bytes) -> bytes == null ? \"\" : new String(bytes, StandardCharsets.UTF_8));");
    }
  }

  private static void writeCounts(long bound, Windows windows, Listing out) {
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
            .groupByKey()
            .windowedBy(%s)
            .count(Materialized.<String, Long, %s<Bytes, byte[]>>with(Serdes.String(), Serdes.Long())
                .withRetention(grace.plusMillis(%s))
                .withCachingDisabled()) // A cache would hold results until the next commit.
            .suppress(Suppressed.untilWindowCloses(Suppressed.BufferConfig.unbounded()));
        """
            .formatted(assigner, store, Listing.number(length)));
    out.comment("Put your reduce or aggregate in place of count.");
  }

  private static String timeWindows(FixedWindows fixed, long bound, Listing out) {
    if (fixed.offsetMillis() > 0) {
      throw new Inexpressible(
          "Its TimeWindows have no offset. Write a Windows class of your own with a grace of %s ms, or advise again without --window-offset."
              .formatted(bound));
    }
    out.use(STREAMS + ".kstream", "TimeWindows");
    return "TimeWindows.ofSizeAndGrace(%s, grace)%s"
        .formatted(
            out.duration(fixed.sizeMillis()),
            fixed.hop() ? "\n        .advanceBy(" + out.duration(fixed.slideMillis()) + ")" : "");
  }
}
