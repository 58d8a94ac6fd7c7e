package io.tidemark.reports.results;

import io.tidemark.jmh.results.Defaults;
import io.tidemark.jmh.results.Names;
import io.tidemark.reports.stats.Measure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;

/**
 * One benchmark with one set of parameters.
 *
 * @param unit the unit that the file gave; every time here is in nanoseconds an operation
 * @param forks each fork's mean, leaving out forks without a usable score
 * @param iterations the fewest iterations in a fork
 * @param bytes allocated in an operation, beyond the lap's own cost; NaN if not measured
 * @param lateShare NaN where the subject judges no records
 * @param pairing shared by the cells of a run that took turns in the same JVMs
 * @param twinForks each fork's mean for a second copy of the subject in those JVMs, or empty
 * @param cold whether it was timed before its code was compiled. It then has no forks
 */
public record Cell(
    String benchmark,
    Map<String, String> params,
    String mode,
    ScoreUnit unit,
    int threads,
    List<Double> forks,
    int iterations,
    double bytes,
    double lateShare,
    List<Double> p50,
    List<Double> p99,
    OptionalInt pairing,
    List<Double> twinForks,
    boolean cold) {

  /** What makes two runs' cells the same benchmark. */
  public record Key(String benchmark, Map<String, String> params, String mode, int threads) {}

  public Key key() {
    return new Key(benchmark, params, mode, threads);
  }

  public Measure cost() {
    return Measure.of(forks);
  }

  /** Whether this and another cell of the same run took turns in the same JVMs. */
  public boolean isPairedWith(Cell other) {
    return pairing.isPresent() && pairing.equals(other.pairing);
  }

  /** This cost over that of another cell of the same run, fork by fork if they are paired. */
  public Measure over(Cell other) {
    return isPairedWith(other) ? Measure.ofPairs(forks, other.forks) : cost().over(other.cost());
  }

  /** The second copy's cost over this one's. The truth is 1, so it shows the noise of a ratio. */
  public Optional<Measure> overItself() {
    return twinForks.isEmpty() ? Optional.empty() : Optional.of(Measure.ofPairs(twinForks, forks));
  }

  /** The strategy or merger that was measured, or else the benchmark. */
  public String subject() {
    return Names.SUBJECT_PARAMS.stream()
        .map(params::get)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(shortName());
  }

  /** A parameter's value, or empty. */
  public String param(String name) {
    return params.getOrDefault(name, "");
  }

  /** The parameters other than the subject. */
  public Map<String, String> setting() {
    Map<String, String> setting = new TreeMap<>(params);
    Names.SUBJECT_PARAMS.stream()
        .filter(params::containsKey)
        .findFirst()
        .ifPresent(setting::remove);
    return setting;
  }

  /** The benchmark without its package. */
  public String shortName() {
    return benchmark.replaceFirst("^([a-z_][\\w$]*\\.)++(?=[^.]+\\.)", "");
  }

  /** A name for one line, without the parameters that only rarely leave their defaults. */
  public String label() {
    List<String> words = new ArrayList<>(List.of(shortName()));
    for (String name : params.keySet()) {
      boolean mainAxis = name.equals(Names.BATCH_SIZE) || name.equals(Names.LATE_RATE);
      boolean usual =
          benchmark.equals(Names.BATCH_COST) && param(name).equals(Defaults.PARAMS.get(name));
      if (mainAxis || !usual) {
        words.add(name + "=" + param(name));
      }
    }
    if (!mode.equals("avgt")) {
      words.add("(" + mode + ")");
    }
    if (threads != 1) {
      words.add("(" + threads + " threads)");
    }
    return String.join(" ", words);
  }
}
