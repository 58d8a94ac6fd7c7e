package io.tidemark.reports.results;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/** What one strategy got wrong, added up over every stream on which it was replayed. */
public record Tally(String name, List<Replay.Outcome> outcomes, long records) {
  /** One tally a strategy. */
  public static List<Tally> of(List<Replay> replays) {
    return replays.stream()
        .flatMap(replay -> replay.outcomes().stream())
        .map(Replay.Outcome::name)
        .distinct()
        .sorted(Names.ORDER)
        .map(name -> of(name, replays))
        .toList();
  }

  /** The tally of one strategy, which has no outcomes if it was never replayed. */
  public static Tally of(String name, List<Replay> replays) {
    List<Replay> own = replays.stream().filter(r -> r.outcome(name).isPresent()).toList();
    return new Tally(
        name,
        own.stream().flatMap(replay -> replay.outcome(name).stream()).toList(),
        own.stream().mapToLong(Replay::records).sum());
  }

  public long sum(ToLongFunction<Replay.Outcome> figure) {
    return outcomes.stream().mapToLong(figure).sum();
  }

  /** A count as a share of all records. */
  public double share(ToLongFunction<Replay.Outcome> figure) {
    return (double) sum(figure) / records;
  }

  public long misjudged() {
    return sum(Replay.Outcome::misjudged);
  }

  public double misjudgedShare() {
    return share(Replay.Outcome::misjudged);
  }

  public long faultyStreams() {
    return outcomes.stream().filter(outcome -> outcome.misjudged() > 0).count();
  }

  /** The value furthest from 0, or NaN. */
  public double worst(ToDoubleFunction<Replay.Outcome> figure) {
    return outcomes.stream()
        .map(figure::applyAsDouble)
        .filter(Double::isFinite)
        .max(Comparator.comparingDouble(Math::abs))
        .orElse(Double.NaN);
  }
}
