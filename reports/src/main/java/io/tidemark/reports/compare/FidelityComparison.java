package io.tidemark.reports.compare;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.StreamFidelity;
import io.tidemark.jmh.results.StreamFidelity.Judged;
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
  private record Fault(String name, ToDoubleFunction<Judged> size) {}

  private static final List<Fault> FAULTS =
      List.of(
          new Fault("extraLate", Judged::extraLate),
          new Fault("missedLate", Judged::missedLate),
          new Fault("wronglyLate", Judged::wronglyLate),
          new Fault("mean lag in ms", Judged::lagMeanMillis),
          new Fault("p99 lag in ms", Judged::lagP99Millis),
          new Fault("greatest lag in ms", Judged::lagMaxMillis),
          new Fault("detection delay in ms", Judged::detectionDelayMaxMillis));

  /** Allows for the rounding of a mean. */
  private static final double TOLERANCE = 1e-6;

  /** Compares the streams that are the same in both runs. */
  public static FidelityComparison of(List<StreamFidelity> base, List<StreamFidelity> now) {
    Map<String, StreamFidelity> unmatched = new LinkedHashMap<>();
    now.forEach(stream -> unmatched.put(stream.label(), stream));
    List<String> losses = new ArrayList<>();
    Set<String> missing = new LinkedHashSet<>();
    Set<String> added = new LinkedHashSet<>();
    int compared = 0;
    for (StreamFidelity before : base) {
      StreamFidelity after = unmatched.remove(before.label());
      if (after == null) {
        missing.add("missing in NEW: the replay of " + before.label());
      } else if (after.records() != before.records() || after.outOfOrder() != before.outOfOrder()) {
        missing.add("not the same records: the replay of " + before.label());
      } else {
        for (Judged was : before.strategies()) {
          Optional<Judged> is = after.outcome(was.name());
          if (is.isPresent()) {
            compared++;
            losses.addAll(losses(before, was, is.get()));
          } else {
            missing.add("missing in NEW: replays through " + was.name());
          }
        }
        after.strategies().stream()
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
  private static List<String> losses(StreamFidelity stream, Judged was, Judged is) {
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
