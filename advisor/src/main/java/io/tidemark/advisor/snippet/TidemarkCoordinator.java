package io.tidemark.advisor.snippet;

import static io.tidemark.advisor.snippet.Listing.number;

import io.tidemark.simulator.window.FixedWindows;
import io.tidemark.simulator.window.SessionWindows;
import io.tidemark.simulator.window.Windows;
import java.util.List;

/** The job on Tidemark's own coordinator. */
final class TidemarkCoordinator {
  /** What {@code CoordinatorBuilder.partitions} takes. */
  private static final int MOST_PARTITIONS = 4096;

  private static final int MOST_LISTED = 32;
  private static final JavaRecords MAPS = new JavaRecords("row", "Map<?, ?>", "get", null);

  private TidemarkCoordinator() {}

  static void write(AdvisedJob job, Listing out) {
    out.assume("A record is a Map of its fields. For another class, change the get calls.");
    out.assumeTimes(job, job.time(), job.arrival());
    if (job.time().path().isKafkaTimestamp()) {
      out.assume("You put that timestamp into the Map.");
    }
    out.assumePartitions(job, "partition");

    out.use("io.tidemark.core", "EventTime", "LatePolicy", "PerRecordStrategy", "WatermarkConfig");
    out.use("java.util", "Map");
    out.use("java.util.function", "ToLongFunction");

    writeConfig(job, out);
    out.code("ToLongFunction<Map<String, ?>> eventTime = row -> {");
    MAPS.writeEventTime(job, "EventTime.NO_TIME", out);
    out.code("};");
    writeBuilder(job, out);
    Windows windows = job.windows();
    if (windows != null) {
      writeWindows(job, windows, out);
    }
  }

  private static void writeConfig(AdvisedJob job, Listing out) {
    long idle = job.idleTimeoutMillis();
    out.code(
        """
        WatermarkConfig config = WatermarkConfig.defaults()
            .withMaxLateness(%s)
            .withMinAdvance(Duration.ZERO)
            .%s
            .withoutMaxFutureSkew()
            .withLatePolicy(LatePolicy.%s
        """,
        out.duration(job.boundMillis()),
        idle == 0 ? "withoutIdleTimeout()" : "withIdleTimeout(" + out.duration(idle) + ")",
        job.windows() == null
            ? "PROCESS_WITH_WARNING);"
            : "PROCESS_ALL); // A late record counts while its window is open.");
  }

  private static void writeBuilder(AdvisedJob job, Listing out) {
    FieldPath partition = job.partition();
    List<String> names = job.partitionNames();
    String route = "0";
    String count = "1";
    boolean tooMany = names.size() > MOST_PARTITIONS;
    if (tooMany || job.idleTimeoutMillis() > 0) {
      out.comment(
          (tooMany
                  ? "A Coordinator has at most 4,096 partitions."
                  : "The Coordinator below sees only its own queues, so if your source can have a backlog, do not use it.")
              + " Add each partition to this tracker, give it their records, and call advance after each poll.");
      out.use("io.tidemark.core.partition", "WatermarkTracker");
      out.code("WatermarkTracker<String> tracker =");
      out.code("    new WatermarkTracker<>(config, PerRecordStrategy::new);");
    }
    if (tooMany) {
      return;
    }
    if (partition != null && names.size() > 1) {
      writeRoutes(names, out);
      route = "routes.getOrDefault(" + MAPS.text(partition, out) + ".strip(), 0)";
      count = "partitions.size()";
    }
    out.use("io.tidemark.core.partition", "Coordinator", "CoordinatorBuilder");
    out.code(
        """
        CoordinatorBuilder<Map<String, ?>> builder = Coordinator
            .<Map<String, ?>>builder(row -> %s, eventTime)
            .partitions(%s)
            .strategy(PerRecordStrategy::new)
            .config(config);
        """,
        route, count);
    out.comment("Go on with builder.onWatermark and builder.start.");
  }

  private static void writeRoutes(List<String> names, Listing out) {
    out.use("java.util", "HashMap");
    out.use("io.tidemark.core.partition", "HashRouter");
    if (names.size() > MOST_LISTED) {
      out.assume("partitions is a List<String> of those " + names.size() + " values.");
    } else {
      out.code("List<String> partitions = " + out.list(names) + ";");
    }
    out.comment(
        "Hashed by name, two could share a partition and leave another silent for ever. A name that is not listed shares the first.");
    out.code(
        """
        HashRouter router = new HashRouter(partitions.size());
        Map<String, Integer> routes = new HashMap<>();
        for (int key = 0; routes.size() < partitions.size(); key++) {
          routes.putIfAbsent(partitions.get(router.partitionOf(key)), key);
        }
        """);
  }

  private static void writeWindows(AdvisedJob job, Windows windows, Listing out) {
    out.assumeKey(job);
    out.use("java.util.function", "LongFunction");
    out.use("java.util.stream", "LongStream");
    out.comment(
        "Your sink keeps the windows. It passes over records without a time, and closes a window"
            + " once the merged watermark is at or past its end.");
    if (windows instanceof FixedWindows fixed) {
      String slide = number(fixed.slideMillis());
      out.code(
          """
          LongFunction<LongStream> windowEnds = time -> LongStream.iterate(
              time - Math.floorMod(time%s, %s) + %s, end -> end > time, end -> end - %s);
          """,
          fixed.offsetMillis() > 0 ? " - " + number(fixed.offsetMillis()) : "",
          slide,
          number(fixed.sizeMillis()),
          slide);
    } else {
      out.comment(
          "A record first merges with the open sessions of its key that it meets or touches.");
      out.code(
          "LongFunction<LongStream> windowEnds = time -> LongStream.of(time + %s);",
          number(((SessionWindows) windows).gapMillis()));
    }
  }
}
