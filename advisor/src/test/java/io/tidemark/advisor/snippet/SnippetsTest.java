package io.tidemark.advisor.snippet;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.advisor.cause.Guard;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.window.FixedWindows;
import io.tidemark.simulator.window.SessionWindows;
import io.tidemark.traces.column.TimeNotation;
import io.tidemark.traces.column.TimeNotation.Form;
import io.tidemark.traces.column.TraceColumn;
import io.tidemark.traces.column.TraceColumns;
import io.tidemark.traces.source.EpochUnit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What can be told from the text. The engines module runs it. */
class SnippetsTest {
  private static final TimeNotation SECONDS =
      new TimeNotation(
          Form.EPOCH_NUMBER, EpochUnit.SECONDS, false, null, ZoneOffset.UTC, "1773532795");
  private static final Job FLINK = minutes(Engine.FLINK);

  @Test
  void eachEngineHasItsTargets() {
    assertThat(Snippets.of(job(null)))
        .extracting(Snippet::key)
        .containsExactly("tidemark", "flink-datastream");
    assertThat(Arrays.stream(Engine.values()).flatMap(e -> Snippets.of(job(minutes(e))).stream()))
        .extracting(Snippet::key)
        .containsExactly(
            "tidemark", "flink-datastream", "flink-sql", "spark-java", "pyspark", "kafka-streams");
  }

  @Test
  void noDefaultStandsInForWhatWasModelled() {
    assertThat(code("tidemark", job(null)))
        .contains(
            "withMaxLateness(Duration.ofMillis(900))",
            "withMinAdvance(Duration.ZERO)",
            "withoutIdleTimeout()");
    assertThat(code("flink-datastream", job(null)))
        .contains("withTimestampAssigner")
        .doesNotContain("withIdleness");
    assertThat(code("flink-datastream", job(FLINK.withAllowedLatenessMillis(3_000_000_000L))))
        .contains(
            "setAutoWatermarkInterval(200)", "allowedLateness(Duration.ofMillis(3000000000L))");
    assertThat(code("flink-sql", job(FLINK)))
        .contains("idle-timeout' = '0 ms'", "interval' = '200 ms'", "- INTERVAL '0.901' SECOND");
  }

  @Test
  void onlyIdlenessNeedsOurJarAndTheSnippetSaysHowToGetIt() throws IOException {
    assertThat(text("flink-datastream", job(FLINK))).doesNotContain("tidemark");
    String version =
        Files.readString(Path.of("../pom.xml")).replaceFirst("(?s).*?<version>(.*?)<.*", "$1");
    assertThat(text("flink-datastream", job(FLINK.withIdleTimeoutMillis(5))))
        .contains("io.tidemark:tidemark-flink:" + version, "RecordWatermarks", "install");
  }

  @Test
  void pythonHasTheSettingsAndTheQueryOfJava() {
    Job spark = Job.of(Engine.SPARK, new FixedWindows(70, 30, 7));
    AdvisedJob job = job(spark, "a\"`\\${b}\n", SECONDS, List.of(new Guard.Ahead(5)));
    String java =
        code("spark-java", job)
            .replaceAll("(?m)^(Dataset|DataStreamWriter)<Row> (\\w+) = ([^;]*);$", "$2 = ($3)")
            .replaceAll("(?m)^spark.conf\\(\\)(.*);$", "spark.conf$1")
            .replace("writeStream()", "writeStream")
            .replaceAll("Trigger.ProcessingTime\\((\".*\")\\)", "processingTime=$1");
    assertThat(code("pyspark", job)).isEqualTo("from pyspark.sql import functions\n" + java);
  }

  @Test
  void aTargetThatCannotExpressTheJobHasNoCode() {
    assertRefused("flink-sql", job(FLINK.withAllowedLatenessMillis(1)), "allowed lateness");
    assertRefused("flink-sql", job(Job.of(Engine.FLINK, new FixedWindows(7, 3, 0))), "HOP");
    assertRefused(
        "flink-sql", job(Job.of(Engine.FLINK, new SessionWindows(86_400_000_000L))), "1,000");
    assertRefused("flink-sql", job(FLINK, "a\nb", SECONDS, List.of()), "\"a\\nb\"");
    assertRefused(
        "kafka-streams", job(Job.of(Engine.KAFKA_STREAMS, new FixedWindows(7, 7, 1))), "offset");
  }

  @ParameterizedTest
  @EnumSource
  void aNameNeitherStartsALineNorReachesTheTerminal(Engine engine) {
    String name = "x".repeat(90) + " \nevil \revil \u001b[2J \u202e \u2028 \\u000aevil";
    for (Snippet snippet : Snippets.of(job(minutes(engine), name, SECONDS, List.of()))) {
      assertThat(snippet.text())
          .matches("[ -~\n]*")
          .doesNotContainPattern("(?m)^\\s*evil|[^\\\\]\\\\u000a");
    }
  }

  @Test
  void aHiddenCharacterBeyondSixteenBitsIsEscapedInEachLanguagesWay() {
    String tag = Character.toString(0xe0041);
    assertThat(Language.JAVA.quote(tag)).isEqualTo("\"\\udb40\\udc41\"");
    assertThat(Language.PYTHON.quote(tag)).isEqualTo("\"\\U000e0041\"");
  }

  @ParameterizedTest
  @EnumSource
  void aTimeThatNoCodeReadsIsAskedFor(Engine engine) {
    TimeNotation syslog = new TimeNotation(Form.OTHER, null, false, null, ZoneOffset.UTC, "Mar_14");
    AdvisedJob job = job(minutes(engine), "logged", syslog, List.of());
    for (Snippet snippet : Snippets.of(job)) {
      assertThat(snippet.text()).contains("\"logged\"", "\"Mar_14\"");
      assertThat(code(snippet.key(), job)).contains("event_millis").doesNotContain("logged");
    }
  }

  @Test
  void guardsKeepARecordAtTheirLimit() {
    List<Guard> guards =
        List.of(new Guard.Ahead(1), new Guard.Behind(2), new Guard.Before(3), new Guard.After(4));
    assertThat(code("flink-datastream", job(FLINK, "t", SECONDS, guards)))
        .containsSubsequence(
            "System.currentTimeMillis()",
            "(time - arrival > 1)",
            "(arrival - time > 2)",
            "(time < 3)",
            "(time > 4)");
    assertThat(code("flink-sql", job(FLINK, "t", SECONDS, guards)))
        .containsSubsequence(
            "> CURRENT_ROW_TIMESTAMP() + INTERVAL '0.001' SECOND",
            "< CURRENT_ROW_TIMESTAMP() - INTERVAL '0.002' SECOND",
            "< TO_TIMESTAMP_LTZ(3, 3)",
            "> TO_TIMESTAMP_LTZ(4, 3)");
    assertThat(code("pyspark", job(minutes(Engine.SPARK), "t", SECONDS, guards)))
        .containsSubsequence(
            "(tidemark_time) - unix_millis(current_timestamp()) > 1",
            "(current_timestamp()) - unix_millis(tidemark_time) > 2",
            "(tidemark_time) < 3",
            "(tidemark_time) > 4");
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      textBlock =
          """
      99999, '99.999' SECOND
      100000, '100' SECOND(3)
      1000000, '0 00:16:40.000' DAY TO SECOND
      8640000001, '100 00:00:00.001' DAY(3) TO SECOND
      """)
  void anIntervalHasThePrecisionThatItNeeds(long millis, String literal) {
    assertThat(FlinkSqlText.interval(millis)).isEqualTo("INTERVAL " + literal);
  }

  @ParameterizedTest
  @CsvSource({"32, List.of(\"0\"", "33, partitions is a List", "4097, new WatermarkTracker<>("})
  void manyPartitionsKeepTheSnippetShort(int count, String expected) {
    List<String> names = IntStream.range(0, count).mapToObj(Integer::toString).toList();
    String text =
        Snippets.of(
                new AdvisedJob(
                    Job.of(Engine.TIDEMARK, null).withBoundMillis(0),
                    job(null).columns(),
                    names,
                    List.of(1),
                    List.of()))
            .get(0)
            .text();
    assertThat(text).contains(expected).hasSizeLessThan(3000);
  }

  private static void assertRefused(String key, AdvisedJob job, String cause) {
    assertThat(code(key, job)).isEmpty();
    assertThat(text(key, job)).contains("cannot express this job", cause);
  }

  private static Job minutes(Engine engine) {
    return Job.of(engine, FixedWindows.tumbling(60_000));
  }

  private static AdvisedJob job(@Nullable Job engine) {
    return job(engine, "t", SECONDS, List.of());
  }

  private static AdvisedJob job(
      @Nullable Job engine, String time, TimeNotation notation, List<Guard> guards) {
    TraceColumns columns =
        new TraceColumns(
            TraceColumn.named(time),
            notation,
            null,
            TraceColumn.named("p"),
            TraceColumn.named("k"),
            null);
    Job job = engine == null ? Job.of(Engine.TIDEMARK, null) : engine;
    return new AdvisedJob(
        job.withBoundMillis(900), columns, List.of("eu", "us"), List.of(2), guards);
  }

  private static String text(String key, AdvisedJob job) {
    return Snippets.of(job).stream()
        .filter(s -> s.key().equals(key))
        .findAny()
        .orElseThrow()
        .text();
  }

  private static String code(String key, AdvisedJob job) {
    return text(key, job)
        .lines()
        .filter(line -> !line.matches("(//|#|--|import) .*|"))
        .collect(joining("\n"));
  }
}
