package io.tidemark.advisor.snippet;

import static io.tidemark.advisor.snippet.Language.JAVA;
import static io.tidemark.advisor.snippet.Language.PYTHON;
import static io.tidemark.advisor.snippet.Language.SQL;

import io.tidemark.simulator.engine.Job;
import java.util.List;
import java.util.function.BiConsumer;

/** Writes an advised job as settings to paste. Safe from any thread. */
public final class Snippets {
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
    Target own = new Target("tidemark", "Tidemark", JAVA, TidemarkCoordinator::write);
    Target flink = new Target("flink-datastream", "Flink DataStream", JAVA, FlinkDataStream::write);
    return switch (job.engine()) {
      case TIDEMARK -> job.drops() ? List.of(own) : List.of(own, flink);
      case FLINK ->
          List.of(flink, new Target("flink-sql", "Flink SQL", SQL, FlinkSqlScript::write));
      case SPARK ->
          List.of(
              new Target("spark-java", "Spark (Java)", JAVA, SparkDataFrames::writeJava),
              new Target("pyspark", "PySpark", PYTHON, SparkDataFrames::writePython));
      case KAFKA_STREAMS ->
          List.of(new Target("kafka-streams", "Kafka Streams", JAVA, KafkaStreamsTopology::write));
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
