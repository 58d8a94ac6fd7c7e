package io.tidemark.reports.hypotheses;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.StreamFidelity;
import io.tidemark.jmh.results.StreamFidelity.Judged;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tries a claim on many streams, and finds the condition under which it holds. */
final class StreamTest {
  private record Condition(String words, Predicate<StreamFidelity> covers) {}

  private StreamTest() {}

  static Part run(
      String measurement, List<StreamFidelity> streams, String strategy, Predicate<Judged> claim) {
    if (streams.isEmpty()) {
      return Part.missing("the replay of " + strategy);
    }
    Predicate<StreamFidelity> holds = stream -> stream.outcome(strategy).filter(claim).isPresent();
    long holding = streams.stream().filter(holds).count();
    String text =
        measurement
            + ", and the claim is met on "
            + holding
            + " of "
            + Text.count(streams.size(), "stream");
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
              String rest =
                  others == 0
                      ? ""
                      : ", and on " + others + (others == 1 ? " other stream" : " other streams");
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
