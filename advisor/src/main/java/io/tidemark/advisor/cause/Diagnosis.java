package io.tidemark.advisor.cause;

import static io.tidemark.core.EventTime.NO_TIME;
import static java.util.stream.Collectors.joining;

import io.tidemark.advisor.cause.Finding.Code;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.simulator.Outcome;
import io.tidemark.simulator.engine.Deployment;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Engine.Feature;
import io.tidemark.simulator.engine.Job;
import io.tidemark.traces.Trace;
import io.tidemark.traces.column.KafkaTime;
import io.tidemark.traces.column.RowSample;
import io.tidemark.traces.column.TraceColumn;
import io.tidemark.traces.source.RecordOrder;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The causes that were found in a trace, and what follows from them for a job. Immutable. */
public final class Diagnosis {

  /** How to get a trace that hides nothing of a topic. */
  public static final String FOLLOW =
      "read the topic itself as it grows, with kafka://HOST/TOPIC --follow 10m";

  /** The share of late records for which a bound is given where the user named none: 1%. */
  public static final BigDecimal USUAL_LATE_SHARE = new BigDecimal("0.01");

  private final Evidence evidence;
  private final List<Finding> findings;

  private Diagnosis(Evidence evidence, Stream<Finding> findings) {
    this.evidence = evidence;
    this.findings = findings.sorted(Comparator.comparing(Finding::code)).toList();
  }

  /**
   * Looks for every kind of cause, in bounded memory. Any thread may call it.
   *
   * @param lateShare from 0 to 1; a hidden partition's bound is given for it
   */
  public static Diagnosis of(Trace trace, BigDecimal lateShare) {
    Evidence evidence = new Evidence(trace, lateShare);
    if (evidence.timedRows.length > 0) {
      // Each may build on those before it.
      ChangeEvents.find(evidence);
      if (!evidence.has(Code.CHANGE_EVENTS)) { // Its old rows would pass for any of these.
        ArrivalOrder.findNewestFirst(evidence);
        WrongClockFinder.find(evidence);
        TimeColumns.findClockChange(evidence);
        ArrivalOrder.find(evidence);
        HiddenPartitions.find(evidence);
        Rewinds.find(evidence);
      }
      SilentPartitions.find(evidence);
      TimeColumns.findBrokerTime(evidence);
      TimeColumns.findArrivalLag(evidence);
    }
    return new Diagnosis(evidence, evidence.findings.stream());
  }

  /** Returns the causes, the likeliest first. */
  public List<Finding> findings() {
    return findings;
  }

  /** Returns whether one of the causes is of this kind. */
  public boolean has(Code code) {
    return findings.stream().anyMatch(finding -> finding.code() == code);
  }

  /** Returns the cause, if there is one, that hides the stream's true disorder altogether. */
  public Optional<Finding> decisive() {
    return Optional.ofNullable(evidence.decisive);
  }

  /** Returns whether the rows are in no order of time at all, and no cause explains it. */
  public boolean isShuffled() {
    return evidence.isFarOutOfOrder()
        && new Spread(Spread.disorder(evidence.sample, evidence.soundRows())).percentile(5) > 0
        && findings.stream()
            .allMatch(finding -> finding.code().compareTo(Code.HIDDEN_PARTITIONS) > 0);
  }

  /** Returns the least event time, leaving out wrong clocks. The trace must have one. */
  public long firstTime() {
    return evidence.period().getMin();
  }

  /** Returns the greatest, likewise. */
  public long lastTime() {
    return evidence.period().getMax();
  }

  /** Returns the records with a wrong clock that a guard can set aside. */
  public WrongClocks wrongClocks() {
    return evidence.wrongClocks;
  }

  /**
   * Returns a copy without the causes that the user has already seen to, and with those of the
   * jobs.
   *
   * @param jobs as the user set them up, and fitted to the trace; empty if no engine was asked for
   */
  public Diagnosis given(List<Job> jobs) {
    boolean waits = jobs.isEmpty() || jobs.stream().anyMatch(this::waitsOutASilence);
    List<Engine> engines = jobs.stream().filter(Job::drops).map(Job::engine).toList();
    boolean onlySpark = engines.equals(List.of(Engine.SPARK));
    Optional<Finding> lagging = LaggingPartition.find(evidence, engines);
    List<Finding> left = new ArrayList<>(findings);
    left.removeIf(found -> !waits && found.code() == Code.SILENT_PARTITION);
    if (onlySpark) {
      left.replaceAll(
          f -> f.code() == Code.SILENT_PARTITION ? SilentPartitions.inSpark(evidence) : f);
      // A watermark for each partition is no remedy where there can be only one.
      left.removeIf(found -> lagging.isPresent() && found.code() == Code.HIDDEN_PARTITIONS);
    }
    if (jobs.stream().anyMatch(job -> job.merges(Deployment.Merge.REGROUPED))) {
      left.add(regrouping());
    }
    lagging.ifPresent(left::add);
    return new Diagnosis(evidence, left.stream());
  }

  /** Returns a copy with the causes that show only in what engines did with the trace. */
  public Diagnosis after(List<Outcome> outcomes) {
    Optional<Finding> stuck = windowsNeverClose(outcomes, evidence.trace.partitionNames());
    return new Diagnosis(evidence, Stream.concat(findings.stream(), stuck.stream()));
  }

  private Finding regrouping() {
    String key = Objects.requireNonNull(evidence.trace.columns().key()).name();
    String message =
        "A value of column %s occurs in several partitions, so Kafka Streams must regroup the records. The fastest partition then closes the windows for all, and in a backlog they take turns. Have the producer key the topic by that column."
            .formatted(Text.quoteWhole(key));
    return new Finding(Code.REPARTITION, message, 0, key, null);
  }

  private boolean waitsOutASilence(Job job) {
    long timeout = job.idleTimeoutMillis();
    if (job.engine() == Engine.SPARK) {
      return !SilentPartitions.ofWholeInputs(evidence).isEmpty();
    }
    return job.engine().has(Feature.IDLE_TIMEOUT)
        && (timeout == 0
            || evidence.silences.stream().allMatch(silence -> silence.millis() <= timeout));
  }

  /** Returns whether the trace does not show in which order its partitions' records arrived. */
  public boolean hidesOrder() {
    return hiddenOrder().isPresent();
  }

  /** Returns why that is so, and the way out. */
  public Optional<String> hiddenOrder() {
    Trace trace = evidence.trace;
    RowSample sample = evidence.sample;
    long heard = Arrays.stream(sample.partitions, 0, sample.size).distinct().count();
    if (heard < 2) {
      return Optional.empty();
    }
    if (comesInBursts()) {
      return Optional.of(
          "a transaction's records arrive only when it ends. For true arrival times, " + FOLLOW);
    }
    if (trace.order() == RecordOrder.TIME
        && trace.kafkaTime().filter(KafkaTime::logAppend).isEmpty()) {
      return Optional.of(
          "Kafka's timestamps are the producers' event times. For true arrival times, " + FOLLOW);
    }
    long turns =
        IntStream.range(1, sample.size)
            .filter(row -> sample.partitions[row] != sample.partitions[row - 1])
            .count();
    boolean inBlocks = turns < heard && !trace.isInClockOrder();
    return has(Code.NOT_IN_ARRIVAL_ORDER) || (inBlocks && trace.order() == RecordOrder.FILE)
        ? Optional.of(
            "the rows are not in that order. Sort them by arrival, or name an --arrival-column by which the partitions can be merged")
        : Optional.empty();
  }

  /** Returns whether transactions hold records back in a way that the trace does not show. */
  public boolean comesInBursts() {
    TraceColumn arrival = evidence.trace.columns().arrival();
    return evidence.trace.offsets().showTransactions()
        && (arrival == null || arrival.origin() == TraceColumn.Origin.KAFKA_TIMESTAMP);
  }

  /** The engines that closed no window, and what their watermark would have to reach. */
  private static Optional<Finding> windowsNeverClose(
      List<Outcome> outcomes, List<String> partitionNames) {
    List<Outcome> stuck = outcomes.stream().filter(Diagnosis::isStuck).toList();
    if (stuck.isEmpty()) {
      return Optional.empty();
    }
    Outcome first = stuck.get(0);
    if (first.job().hasStuckTask(first.heldBack().size())) {
      String message =
          "No window closed on Flink: there are more source tasks than partitions, and one that has none never sends a watermark. Run at most %s, or set an --idle-timeout."
              .formatted(Text.count(first.heldBack().size(), "source task"));
      return Optional.of(new Finding(Code.WINDOWS_NEVER_CLOSE, message, 0, null, null));
    }
    Outcome.WindowCounts counts = first.windows().orElseThrow();
    Outcome.Wait wait = counts.waiting().get(0);
    String partition =
        wait.partition() >= 0 && partitionNames.size() > 1
            ? partitionNames.get(wait.partition())
            : null;
    String who = partition == null ? "event time" : "partition " + Text.quote(partition);
    String message =
        "No window closed on %s, and %s still waiting. The watermark must pass %s, the end of the first window, and for that %s must reach %s; %s"
            .formatted(
                stuck.stream().map(each -> each.job().engine().title()).collect(joining(", ")),
                Text.count(counts.recordsWaiting(), "record")
                    + (counts.recordsWaiting() == 1 ? " is" : " are"),
                Text.instant(wait.window().end()),
                who,
                Text.instant(wait.needs()),
                whyStuck(first, wait, partition != null));
    return Optional.of(new Finding(Code.WINDOWS_NEVER_CLOSE, message, 0, null, partition));
  }

  /** What stands in the way, and the remedy. */
  private static String whyStuck(Outcome outcome, Outcome.Wait wait, boolean forPartition) {
    boolean reached = wait.reached() != NO_TIME && wait.reached() >= wait.needs();
    String state =
        reached
            ? "it has, but the trace ends before the next tick"
            : wait.reached() == NO_TIME
                ? "it has sent no time"
                : "it stops " + Durations.rough((double) wait.needs() - wait.reached()) + " short";
    boolean idles = forPartition && outcome.job().engine().has(Feature.IDLE_TIMEOUT);
    return state
        + ". Only later records move a watermark, not the wall clock. Use a longer trace, a shorter window or a lower bound"
        + (idles ? ", or an --idle-timeout if that partition is silent." : ".");
  }

  private static boolean isStuck(Outcome outcome) {
    return outcome
        .windows()
        .filter(all -> all.closed() == 0 && !all.waiting().isEmpty())
        .isPresent();
  }
}
