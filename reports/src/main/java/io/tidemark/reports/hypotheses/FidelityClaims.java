package io.tidemark.reports.hypotheses;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.Names;
import io.tidemark.jmh.results.RunResult;
import io.tidemark.jmh.results.RunResult.Counterexample;
import io.tidemark.jmh.results.RunResult.Operations;
import io.tidemark.jmh.results.StreamFidelity;
import io.tidemark.jmh.results.StreamFidelity.Judged;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.results.Tally;
import io.tidemark.reports.stats.Interval;
import io.tidemark.reports.stats.Measure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** H3 and H5 to H7: claims about verdicts, which are judged on every generated workload. */
final class FidelityClaims {
  private static final int CLAIMED_BATCH = 1000;
  private static final double GOOD_ENOUGH_RECALL = 0.9;
  private static final double LITTLE_GAIN = 1.25;

  /** 1% of the default maxLateness. */
  private static final double SLIGHT_LAG_MILLIS = 600;

  private record Condition(String words, Predicate<StreamFidelity> covers) {}

  private FidelityClaims() {}

  static Hypothesis batchMaxIsEquivalent(Results results) {
    List<Part> parts = new ArrayList<>();
    double updates = CostClaims.counted(results, Names.BATCH_MAX, Operations::updates);
    parts.add(Part.count(updates, "update", 1, 1));
    Tally tally = Tally.of(Names.BATCH_MAX, results.fidelity());
    String replays = Text.count(tally.outcomes().size(), "stream");
    String faults =
        "%s records misjudged, on %s of %s"
            .formatted(Text.count(tally.misjudged()), tally.faultyStreams(), replays);
    parts.add(
        tally.outcomes().isEmpty()
            ? Part.missing("the replay of batch-max")
            : Part.fact(faults, tally.misjudged() == 0));
    results
        .stored()
        .map(RunResult::counterexample)
        .ifPresent(c -> parts.add(Part.fact("smallest counterexample: " + describe(c), false)));
    return Hypothesis.of(
        "H3",
        "batch-max makes 1 update and is semantically equivalent to per-record",
        "It makes 1 update, no stream has a verdict that differs, and no counterexample exists.",
        parts);
  }

  static Hypothesis samplingIsGoodEnough(Results results) {
    List<StreamFidelity> streams =
        streams(results, Names.SAMPLED)
            .filter(stream -> stream.batchSize() == CLAIMED_BATCH)
            .filter(
                stream -> {
                  long late = stream.outcome(Names.SAMPLED).orElseThrow().referenceLate();
                  return late > 0 && stream.share(late) < 0.01;
                })
            .toList();
    Tally tally = Tally.of(Names.SAMPLED, streams);
    String missed = Text.count(tally.sum(Judged::missedLate));
    String late = Text.count(tally.sum(Judged::referenceLate));
    String measurement = "it misses " + missed + " of " + late + " late records";
    Predicate<Judged> enough =
        o ->
            o.wronglyLate() == 0
                && o.referenceLate() - o.missedLate() >= GOOD_ENOUGH_RECALL * o.referenceLate();
    return Hypothesis.of(
        "H5",
        "sampling is good enough while under 1% of records are late",
        "On each stream with batches of 1,000 where some but under 1% of records are late, sampled"
            + " finds at least 90% of them and judges none wrongly late.",
        List.of(onStreams(measurement, streams, Names.SAMPLED, enough)));
  }

  static Hypothesis epochDelay(Results results) {
    List<StreamFidelity> streams = streams(results, Names.EPOCH).toList();

    Tally tally = Tally.of(Names.EPOCH, streams);
    String delay =
        "delay up to " + Text.number(tally.worst(Judged::detectionDelayMaxMillis)) + " ms";
    long missed = tally.sum(Judged::missedLate);
    return Hypothesis.of(
        "H6",
        "epoch delays late detection by at most its 10 ms, and gains little over batch-max",
        "On each stream, of any batch size, W passes every missed late record within 10 ms of its"
            + " batch. Over the settings with batches of 1,000, the interval of epoch's mean"
            + " speed-up over batch-max lies at or below 1.25.",
        List.of(
            onStreams(delay, streams, Names.EPOCH, o -> o.detectionDelayMaxMillis() <= 10),
            epochGain(results)),
        missed == 0 ? "" : Text.count(missed) + " late records passed as on time meanwhile");
  }

  static Hypothesis conditionalDelay(Results results) {
    List<StreamFidelity> streams =
        streams(results, Names.CONDITIONAL).filter(s -> s.batchSize() == CLAIMED_BATCH).toList();
    Tally tally = Tally.of(Names.CONDITIONAL, streams);
    double fewest = tally.outcomes().stream().mapToDouble(Judged::updatesPerBatch).min().orElse(0);
    String updates =
        "%s to %s updates a batch"
            .formatted(Text.number(fewest), Text.number(tally.worst(Judged::updatesPerBatch)));
    Predicate<Judged> inRange = o -> o.updatesPerBatch() >= 10 && o.updatesPerBatch() <= 50;
    String lag = "lag up to " + Text.number(tally.worst(Judged::lagMaxMillis)) + " ms";
    return Hypothesis.of(
        "H7",
        "conditional makes 10-50 updates and only slightly delays W",
        "On each stream with batches of 1,000 it makes 10-50 updates a batch, and W never lags by"
            + " more than 600 ms, which is 1% of maxLateness.",
        List.of(
            onStreams(updates, streams, Names.CONDITIONAL, inRange),
            onStreams(
                lag, streams, Names.CONDITIONAL, o -> o.lagMaxMillis() <= SLIGHT_LAG_MILLIS)));
  }

  private static Part epochGain(Results results) {
    List<Measure> gains =
        results.grid(Names.BATCH_COST).slices().stream()
            .filter(s -> s.isPlain() && s.isDefault(Names.BATCH_SIZE) && !s.isTrace())
            .flatMap(slice -> slice.speedUp(Names.EPOCH, Names.BATCH_MAX).stream())
            .toList();
    if (gains.isEmpty()) {
      return Part.missing("the cost of epoch against batch-max");
    }
    Interval gain = Measure.mean(gains).interval();
    return Part.range(gain.text() + " times as fast as batch-max", gain, 0, LITTLE_GAIN);
  }

  private static Stream<StreamFidelity> streams(Results results, String strategy) {
    return results.fidelity().stream()
        .filter(stream -> !stream.workload().equals(Names.TRACE))
        .filter(stream -> stream.outcome(strategy).isPresent());
  }

  private static String describe(Counterexample example) {
    return "with maxLateness %s ms and minAdvance %s ms, in the batch %s batch-max judges %s late and per-record %s"
        .formatted(
            Text.count(example.maxLatenessMillis()),
            Text.count(example.minAdvanceMillis()),
            example.times(),
            indexes(example.batchMaxLate()),
            indexes(example.perRecordLate()));
  }

  private static String indexes(List<Integer> late) {
    return late.isEmpty()
        ? "none"
        : "index " + Text.list(late.stream().map(String::valueOf).toList());
  }

  /** Tries a claim on many streams, and finds the condition under which it holds. */
  private static Part onStreams(
      String measurement, List<StreamFidelity> streams, String strategy, Predicate<Judged> claim) {
    if (streams.isEmpty()) {
      return Part.missing("the replay of " + strategy);
    }
    Predicate<StreamFidelity> holds = stream -> stream.outcome(strategy).filter(claim).isPresent();
    long holding = streams.stream().filter(holds).count();
    String all = Text.count(streams.size(), "stream");
    String text = measurement + ", and the claim is met on " + holding + " of " + all;
    if (holding == streams.size()) {
      return Part.fact(text, true);
    }
    return conditions(streams, holds)
        .filter(condition -> streams.stream().anyMatch(condition.covers()))
        .filter(condition -> streams.stream().filter(condition.covers()).allMatch(holds))
        .max(Comparator.comparingLong(c -> streams.stream().filter(c.covers()).count()))
        .map(
            condition -> {
              long others = holding - streams.stream().filter(condition.covers()).count();
              String noun = others == 1 ? " other stream" : " other streams";
              String rest = others == 0 ? "" : ", and on " + others + noun;
              return new Part(text, Support.HOLDS_ONLY_WHEN, condition.words() + rest);
            })
        .orElse(Part.fact(text, false));
  }

  private static Stream<Condition> conditions(
      List<StreamFidelity> streams, Predicate<StreamFidelity> holds) {
    List<Condition> conditions = new ArrayList<>();
    List<String> workloads =
        streams.stream()
            .map(StreamFidelity::workload)
            .distinct()
            .filter(w -> streams.stream().filter(s -> s.workload().equals(w)).allMatch(holds))
            .toList();
    conditions.add(
        new Condition(
            "the workload is " + String.join(" or ", workloads),
            stream -> workloads.contains(stream.workload())));
    for (StreamFidelity edge : streams) {
      String size = Text.count(edge.batchSize());
      conditions.add(
          new Condition("batches hold at least " + size, s -> s.batchSize() >= edge.batchSize()));
      conditions.add(
          new Condition("batches hold at most " + size, s -> s.batchSize() <= edge.batchSize()));
      conditions.add(
          new Condition(
              "at most " + Text.percent(edge.lateRate()) + " of records are late",
              s -> s.lateRate() <= edge.lateRate()));
    }
    return conditions.stream();
  }
}
