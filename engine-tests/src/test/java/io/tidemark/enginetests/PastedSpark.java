package io.tidemark.enginetests;

import java.lang.reflect.Field;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import scala.jdk.javaapi.CollectionConverters;

/** Spark's Java snippet, as a local streaming query on the trace's clock. */
record PastedSpark(Spark spark, Path folder) implements PastedJob {
  static final String ASSUMED =
      "org.apache.spark.sql.SparkSession spark,"
          + " org.apache.spark.sql.Dataset<org.apache.spark.sql.Row> events";

  @Override
  public String engine() {
    return "spark";
  }

  @Override
  public String key() {
    return "spark-java";
  }

  @Override
  public String setting(long bound) {
    return "\", \"" + bound + " milliseconds\")\n";
  }

  @Override
  public void run(String snippet, AdviceTrial trial, WindowCounts counts) throws Exception {
    PastedJava pasted = new PastedJava(snippet, ASSUMED, "writer", folder);
    SparkSession session = spark.newSession();
    // These would change the loss unless the snippet sets them.
    session.conf().set("spark.sql.session.timeZone", "Asia/Kathmandu");
    session.conf().set("spark.sql.streaming.noDataMicroBatches.enabled", false);
    session.conf().set("spark.sql.streaming.statefulOperator.allowMultiple", false);
    Layout layout = trial.layout();
    try (SparkQuery query =
        new SparkQuery(
            session,
            (StructType) type(fields(layout, TraceEvent.flushAfter(0))),
            event -> (Row) value(fields(layout, event)),
            events -> plan(pasted.run(session, events)),
            trial.trace().firstClock(),
            spark.checkpoints())) {
      Consumer<Row> count = row -> counts.add(row.get(0), row.getLong(row.size() - 1));
      long interval = trial.job().emitInterval().orElseThrow();
      Spark.play(trial.trace(), interval, query, (row, clock) -> count.accept(row));
      Spark.flush(query).forEach(count);
    }
  }

  /** A writer cannot be started on another clock, and does not tell its settings. */
  private static SparkQuery.Plan plan(DataStreamWriter<Row> writer)
      throws ReflectiveOperationException {
    return new SparkQuery.Plan(
        field(writer, "ds"), field(writer, "outputMode"), field(writer, "trigger"));
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <T> T field(Object owner, String name) throws ReflectiveOperationException {
    Field field = owner.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return (T) field.get(owner);
  }

  private static Map<String, Object> fields(Layout layout, TraceEvent event) {
    Map<String, Object> fields = layout.fields(event);
    if (layout == Layout.KAFKA) {
      fields.put("timestamp", new Timestamp(layout.kafkaTimestamp(event)));
    }
    return fields;
  }

  private static Object value(Object field) {
    if (field instanceof List<?> list) {
      return CollectionConverters.asScala(list.stream().map(PastedSpark::value).toList());
    }
    return field instanceof Map<?, ?> map
        ? RowFactory.create(map.values().stream().map(PastedSpark::value).toArray())
        : field;
  }

  private static DataType type(Object example) {
    if (example instanceof Map<?, ?> map) {
      return DataTypes.createStructType(
          map.entrySet().stream()
              .map(
                  f -> DataTypes.createStructField(f.getKey().toString(), type(f.getValue()), true))
              .toList());
    }
    if (example instanceof List<?> list) {
      return DataTypes.createArrayType(type(list.get(0)));
    }
    return Map.<Class<?>, DataType>of(
            Long.class, DataTypes.LongType,
            Double.class, DataTypes.DoubleType,
            String.class, DataTypes.StringType,
            Timestamp.class, DataTypes.TimestampType)
        .get(example.getClass());
  }
}
