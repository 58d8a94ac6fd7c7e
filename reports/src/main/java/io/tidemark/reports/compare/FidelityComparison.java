package io.tidemark.reports.compare;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.StreamFidelity;
import io.tidemark.jmh.results.StreamFidelity.Judged;
import io.tidemark.jmh.results.StreamTradeoff;
import io.tidemark.simulator.tradeoff.Baselines;
import io.tidemark.simulator.tradeoff.Tradeoff.Point;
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
record FidelityComparison(
    int compared, List<String> losses, List<String> skipped, List<String> missing) {
  private record Key(String workload, long seed, long records, String policy, double value) {
    String curve() {
      return policy + " on " + workload;
    }
  }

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
  static FidelityComparison of(List<StreamFidelity> base, List<StreamFidelity> now) {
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
        String change = " went from " + Text.number(before) + " to " + Text.number(after);
        losses.add(was.name() + " on " + stream.label() + ": " + fault.name + change);
      }
    }
    return losses;
  }

  /** Judges each policy by its score alone, over the seeds and settings that both runs have. */
  static FidelityComparison ofScores(
      List<StreamTradeoff> base, List<StreamTradeoff> now, double threshold) {
    Map<Key, Point> after = points(now);
    Map<String, List<Double>> changes = new LinkedHashMap<>();
    for (Map.Entry<Key, Point> was : points(base).entrySet()) {
      List<Double> own = changes.computeIfAbsent(was.getKey().curve(), curve -> new ArrayList<>());
      Point is = after.get(was.getKey());
      if (is != null) {
        own.add(logChange(was.getValue(), is));
      }
    }
    List<String> losses = new ArrayList<>();
    List<String> missing = new ArrayList<>();
    changes.forEach(
        (curve, logs) -> {
          double mean =
              logs.stream().mapToDouble(log -> log).filter(Double::isFinite).average().orElse(0);
          long scored = logs.stream().filter(Double::isFinite).count();
          long gone = logs.stream().filter(log -> log == Double.POSITIVE_INFINITY).count();
          if (logs.isEmpty()) {
            missing.add("missing in NEW: the score of " + curve);
          } else if (gone > scored) {
            losses.add(curve + " has lost its score at most settings");
          } else if (Math.expm1(mean) > threshold) {
            losses.add("the score of " + curve + " changed by " + Text.change(Math.expm1(mean)));
          }
        });
    return new FidelityComparison(changes.size() - missing.size(), losses, missing, missing);
  }

  /** Infinite if only the earlier one has a score, and NaN if it has none. */
  private static double logChange(Point was, Point is) {
    boolean windows = was.lost() != null && is.lost() != null;
    Double before = windows ? was.score() : was.lagScore();
    Double now = windows ? is.score() : is.lagScore();
    return before == null
        ? Double.NaN
        : now == null ? Double.POSITIVE_INFINITY : Math.log(now / before);
  }

  private static Map<Key, Point> points(List<StreamTradeoff> streams) {
    Map<Key, Point> points = new LinkedHashMap<>();
    for (StreamTradeoff stream : streams) {
      long records = stream.figures().timedRecords();
      for (Point p : stream.figures().points()) {
        if (!p.policy().equals(Baselines.FIXED.name())) {
          points.put(new Key(stream.workload(), stream.seed(), records, p.policy(), p.value()), p);
        }
      }
    }
    return points;
  }
}
