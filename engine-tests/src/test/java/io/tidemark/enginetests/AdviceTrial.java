package io.tidemark.enginetests;

import static io.tidemark.enginetests.WindowShape.hopping;
import static io.tidemark.enginetests.WindowShape.session;
import static io.tidemark.enginetests.WindowShape.tumbling;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A trace with skewed and silent partitions, and a job whose bound {@code advise} is to find. */
record AdviceTrial(Trace trace, Layout layout, Setup job, boolean keyed) {
  /** So long that SQL's intervals need more than their default precision. */
  static final int STEP = 120_000;

  private static final int PERCENT = 2;
  private static final String FILE = "trace.jsonl";

  static AdviceTrial of(Layout layout, Setup job) {
    int keys = job.windows().kind() == WindowShape.Kind.HOPPING ? 0 : 12;
    return new AdviceTrial(Seeded.of(1).skewedPartitions(STEP, keys), layout, job, true);
  }

  AdviceTrial keyedByPartition() {
    return new AdviceTrial(trace.keyedByPartition(), layout, job, keyed);
  }

  AdviceTrial withoutKeys() {
    return new AdviceTrial(trace, layout, job, false);
  }

  static Stream<AdviceTrial> forFlink() {
    Setup ticking = job(tumbling(100_000).shiftedBy(7_001)).withEmitInterval(5_000);
    return andWithMoreRounds(
        of(Layout.HOSTILE_SECONDS, ticking.withIdleTimeout(STEP / 2)),
        of(Layout.ISO_WITH_OFFSETS, job(hopping(90_000, 30_000)).withEmitInterval(0)),
        of(Layout.KAFKA, job(session(20_000)).withEmitInterval(5_000).withIdleTimeout(STEP)));
  }

  static Stream<AdviceTrial> forSpark() {
    return andWithMoreRounds(
        of(
            Layout.HOSTILE_SECONDS,
            job(hopping(70_000, 30_000).shiftedBy(7_001)).withEmitInterval(2 * STEP)),
        of(Layout.PATTERN_IN_TOKYO, job(session(2_000)).withEmitInterval(2 * STEP)).withoutKeys());
  }

  static Stream<AdviceTrial> forKafkaStreams() {
    return andWithMoreRounds(
            of(Layout.HOSTILE_SECONDS, job(hopping(70_000, 30_000))),
            of(Layout.MILLIS, job(tumbling(70_000))).withoutKeys(),
            of(Layout.ISO_IN_BERLIN, job(session(5_000))).withoutKeys())
        .map(AdviceTrial::keyedByPartition);
  }

  static Setup job(WindowShape windows) {
    return Setup.of(windows, 0);
  }

  /** The build has no time for the first job in every layout, or for each job without keys. */
  private static Stream<AdviceTrial> andWithMoreRounds(AdviceTrial... trials) {
    Stream<AdviceTrial> each =
        Stream.concat(
            Arrays.stream(Layout.values())
                .filter(layout -> layout != Layout.TYPED_IN_THE_TABLE)
                .map(layout -> of(layout, trials[0].job)),
            Stream.of(trials)
                .filter(trial -> trial.job.windows().kind() != WindowShape.Kind.HOPPING)
                .map(trial -> of(Layout.MILLIS, trial.job).withoutKeys()));
    return Seeded.ROUNDS > 1 ? Stream.concat(Stream.of(trials), each) : Stream.of(trials);
  }

  /**
   * Asserts that the snippet loses what was predicted, and with a lesser bound what replay says.
   */
  void assertHolds(PastedJob pasted, Path folder) throws Exception {
    JsonNode advice = advise(pasted, folder);
    long bound = advice.required("maxLatenessMillis").asLong();
    String snippet = advice.required("snippets").required(pasted.key()).asText();
    assertThat(bound).as("the bound").isPositive();
    assertThat(predictedLoss(advice)).isLessThanOrEqualTo(advice.required("allowedLate").asLong());
    assertThat(snippet).containsOnlyOnce(pasted.setting(bound));
    assertLoses(pasted, snippet, predictedLoss(advice));

    List<String> lesser =
        List.of("replay", "--json", "--min-advance", "0", "--max-lateness", bound / 4 + "ms");
    long predicted = predictedLoss(run(lesser, options(pasted), folder));
    assertThat(predicted).isGreaterThan(predictedLoss(advice));
    assertLoses(
        pasted, snippet.replace(pasted.setting(bound), pasted.setting(bound / 4)), predicted);
  }

  /** Tidemark's idleness goes by the wall clock, by which this trace is a backlog. */
  private void assertLoses(PastedJob pasted, String snippet, long predicted) throws Exception {
    assertThat(lost(pasted, snippet))
        .as("the loss of%n%s", snippet)
        .isBetween(snippet.contains("RecordWatermarks") ? 0 : predicted, predicted);
  }

  /** Asserts that records from wrong clocks change nothing, once the snippet has guards. */
  void assertGuardsHold(PastedJob pasted, Path folder) throws Exception {
    JsonNode advice = advise(pasted, folder);
    long bound = advice.required("maxLatenessMillis").asLong();
    String snippet = WrongClocks.snippet(this, layout.columns(folder.resolve(FILE)), pasted, bound);
    WindowCounts counts = new WindowCounts(this);
    pasted.run(snippet, new AdviceTrial(WrongClocks.in(trace), layout, job, keyed), counts);
    assertThat(counts.lost()).as("the loss of%n%s", snippet).isEqualTo(predictedLoss(advice));
  }

  private static long predictedLoss(JsonNode advice) {
    JsonNode figures = advice.required("engine");
    return figures.required("dropped").asLong() + figures.required("partlyDropped").asLong();
  }

  private JsonNode advise(PastedJob pasted, Path folder) throws IOException {
    return advise(options(pasted), folder);
  }

  private List<String> options(PastedJob pasted) {
    List<String> options = new ArrayList<>(List.of("--engine", pasted.engine()));
    options.addAll(pasted.engine().equals("flink") ? List.of("--source-tasks", "1") : List.of());
    options.addAll(Predictor.optionsButTheBound(job));
    options.addAll(keyed ? List.of() : List.of("--key-column", "none"));
    return options;
  }

  JsonNode advise(List<String> options, Path folder) throws IOException {
    return run(List.of("advise", "--json", "--max-late", PERCENT + "%"), options, folder);
  }

  private JsonNode run(List<String> command, List<String> options, Path folder) throws IOException {
    List<String> args = new ArrayList<>(command);
    args.addAll(layout.write(trace, keyed, folder.resolve(FILE)));
    args.addAll(options);
    return new ObjectMapper().readTree(Predictor.output(args));
  }

  private long lost(PastedJob pasted, String snippet) throws Exception {
    WindowCounts counts = new WindowCounts(this);
    pasted.run(snippet, this, counts);
    return counts.lost();
  }

  @Override
  public String toString() {
    return layout
        + (keyed ? " " : " without keys ")
        + String.join(" ", Predictor.optionsButTheBound(job));
  }
}
