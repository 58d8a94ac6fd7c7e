package io.tidemark.reports.compare;

import io.tidemark.core.text.Text;
import io.tidemark.reports.results.Replay;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Finds every figure of fidelity that got worse. Replays are seeded, so there is no noise to allow
 * for.
 *
 * @param compared how many pairs of a stream and a strategy both runs have
 * @param missing the sentences of {@code skipped} whose replay the new run did not repeat
 */
public record FidelityComparison(
    int compared, List<String> losses, List<String> skipped, List<String> missing) {
  private record Fault(String name, ToDoubleFunction<Replay.Outcome> size) {}

  private static final List<Fault> FAULTS =
      List.of(
          new Fault("extraLate", Replay.Outcome::extraLate),
          new Fault("missedLate", Replay.Outcome::missedLate),
          new Fault("wronglyLate", Replay.Outcome::wronglyLate),
          new Fault("mean lag in ms", Replay.Outcome::lagMean),
          new Fault("p99 lag in ms", Replay.Outcome::lagP99),
          new Fault("greatest lag in ms", Replay.Outcome::lagMax),
          new Fault("detection delay in ms", Replay.Outcome::detectionDelay));

  /** Allows for the rounding of a mean. */
  static final double TOLERANCE = 1e-6;

  /** Compares the streams that are the same in both runs. */
  public static FidelityComparison of(List<Replay> base, List<Replay> now) {
    Map<String, Replay> unmatched = new LinkedHashMap<>();
    now.forEach(stream -> unmatched.put(stream.label(), stream));
    List<String> losses = new ArrayList<>();
    Set<String> missing = new LinkedHashSet<>();
    Set<String> added = new LinkedHashSet<>();
    int compared = 0;
    for (Replay before : base) {
      Replay after = unmatched.remove(before.label());
      if (after == null) {
        missing.add("missing in NEW: the replay of " + before.label());
      } else if (after.records() != before.records() || after.outOfOrder() != before.outOfOrder()) {
        missing.add("not the same records: the replay of " + before.label());
      } else {
        for (Replay.Outcome was : before.outcomes()) {
          Optional<Replay.Outcome> is = after.outcome(was.name());
          if (is.isPresent()) {
            compared++;
            losses.addAll(losses(before, was, is.get()));
          } else {
            missing.add("missing in NEW: replays through " + was.name());
          }
        }
        after.outcomes().stream()
            .filter(is -> before.outcome(is.name()).isEmpty())
            .forEach(is -> added.add("missing in BASE: replays through " + is.name()));
      }
    }
    unmatched.keySet().forEach(label -> added.add("missing in BASE: the replay of " + label));
    List<String> skipped = Stream.concat(missing.stream(), added.stream()).toList();
    return new FidelityComparison(compared, losses, skipped, List.copyOf(missing));
  }

  FidelityComparison and(FidelityComparison other) {
    return new FidelityComparison(
        compared + other.compared,
        Stream.concat(losses.stream(), other.losses.stream()).toList(),
        Stream.concat(skipped.stream(), other.skipped.stream()).toList(),
        Stream.concat(missing.stream(), other.missing.stream()).toList());
  }

  /** A lag counts by its distance from 0: running ahead of the reference is a fault too. */
  private static List<String> losses(Replay stream, Replay.Outcome was, Replay.Outcome is) {
    List<String> losses = new ArrayList<>();
    for (Fault fault : FAULTS) {
      double before = fault.size.applyAsDouble(was);
      double after = fault.size.applyAsDouble(is);
      if (Math.abs(after) > Math.abs(before) + TOLERANCE) {
        losses.add(
            "%s on %s: %s went from %s to %s"
                .formatted(
                    was.name(),
                    stream.label(),
                    fault.name,
                    Text.number(before),
                    Text.number(after)));
      }
    }
    return losses;
  }
}
