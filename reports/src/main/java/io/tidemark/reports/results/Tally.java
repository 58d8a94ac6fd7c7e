package io.tidemark.reports.results;

import io.tidemark.jmh.results.Names;
import io.tidemark.jmh.results.StreamFidelity;
import io.tidemark.jmh.results.StreamFidelity.Judged;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/** What one strategy got wrong, added up over every stream on which it was replayed. */
public record Tally(String name, List<Judged> outcomes, long records) {
  /** One tally a strategy. */
  public static List<Tally> of(List<StreamFidelity> replays) {
    return replays.stream()
        .flatMap(replay -> replay.strategies().stream())
        .map(Judged::name)
        .distinct()
        .sorted(Names.ORDER)
        .map(name -> of(name, replays))
        .toList();
  }

  /** The tally of one strategy, which has no outcomes if it was never replayed. */
  public static Tally of(String name, List<StreamFidelity> replays) {
    List<StreamFidelity> own = replays.stream().filter(r -> r.outcome(name).isPresent()).toList();
    return new Tally(
        name,
        own.stream().flatMap(replay -> replay.outcome(name).stream()).toList(),
        own.stream().mapToLong(StreamFidelity::records).sum());
  }

  public long sum(ToLongFunction<Judged> figure) {
    return outcomes.stream().mapToLong(figure).sum();
  }

  /** A count as a share of all records. */
  public double share(ToLongFunction<Judged> figure) {
    return (double) sum(figure) / records;
  }

  public long misjudged() {
    return sum(Judged::misjudged);
  }

  public long faultyStreams() {
    return outcomes.stream().filter(outcome -> outcome.misjudged() > 0).count();
  }

  /** The value furthest from 0, or NaN. */
  public double worst(ToDoubleFunction<Judged> figure) {
    return outcomes.stream()
        .map(figure::applyAsDouble)
        .filter(Double::isFinite)
        .max(Comparator.comparingDouble(Math::abs))
        .orElse(Double.NaN);
  }
}
