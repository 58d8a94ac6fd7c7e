package io.tidemark.advisor.snippet;

import io.tidemark.simulator.engine.Job;
import java.util.List;
import java.util.function.BiConsumer;

/** Writes an advised job as settings to paste. Safe from any thread. */
public final class Snippets {
  private static final Target FLINK_DATASTREAM =
      new Target("flink-datastream", "Flink DataStream", Language.JAVA, FlinkDataStream::write);
  private static final Target FLINK_SQL =
      new Target("flink-sql", "Flink SQL", Language.SQL, FlinkSqlScript::write);
  private static final Target SPARK_JAVA =
      new Target("spark-java", "Spark (Java)", Language.JAVA, SparkDataFrames::writeJava);
  private static final Target PYSPARK =
      new Target("pyspark", "PySpark", Language.PYTHON, SparkDataFrames::writePython);
  private static final Target KAFKA_STREAMS =
      new Target("kafka-streams", "Kafka Streams", Language.JAVA, KafkaStreamsTopology::write);
  private static final Target TIDEMARK =
      new Target("tidemark", "Tidemark", Language.JAVA, TidemarkCoordinator::write);

  private Snippets() {}

  /** Returns those of the job's engine, or without one those of Tidemark and Flink DataStream. */
  public static List<Snippet> of(AdvisedJob job) {
    return targets(job.job()).stream().map(target -> target.snippet(job)).toList();
  }

  /** Returns the keys of those that a job gets. */
  public static List<String> keysFor(Job job) {
    return targets(job).stream().map(Target::key).toList();
  }

  private static List<Target> targets(Job job) {
    if (!job.drops()) {
      return List.of(TIDEMARK, FLINK_DATASTREAM);
    }
    return switch (job.engine()) {
      case TIDEMARK -> List.of(TIDEMARK);
      case FLINK -> List.of(FLINK_DATASTREAM, FLINK_SQL);
      case SPARK -> List.of(SPARK_JAVA, PYSPARK);
      case KAFKA_STREAMS -> List.of(KAFKA_STREAMS);
    };
  }

  private record Target(
      String key, String title, Language language, BiConsumer<AdvisedJob, Listing> writer) {

    Snippet snippet(AdvisedJob job) {
      Listing listing = new Listing(language, title);
      try {
        writer.accept(job, listing);
      } catch (Inexpressible e) {
        listing = new Listing(language, title);
        listing.comment(title + " cannot express this job. " + e.getMessage());
      }
      return new Snippet(key, title, listing.text());
    }
  }
}
