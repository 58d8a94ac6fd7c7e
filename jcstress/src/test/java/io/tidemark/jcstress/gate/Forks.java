package io.tidemark.jcstress.gate;

import io.tidemark.jcstress.scenario.ManagerRaces.FirstUpdates;
import java.util.List;
import java.util.Map;

/** Made-up fork results for the gate to decide on. */
final class Forks {
  static final Check REAL = new Check(FirstUpdates.class, "WatermarkManager", false);
  static final Check CONTROL = new Check(FirstUpdates.class, "RelaxedManager", true);
  static final long MANY = 5_000_000;

  private Forks() {}

  static Fork fork(Check check, Jit jit, long samples, long violations) {
    return new Fork(
        check, jit, samples, violations == 0 ? Map.of() : Map.of("[2000] fell", violations), null);
  }

  static Fork fork(Check check, long samples, long violations) {
    return fork(check, Jit.TIERED, samples, violations);
  }

  /** A round in which all goes as it should. */
  static List<Fork> good(Mode mode, List<Check> checks) {
    return checks.stream()
        .flatMap(c -> mode.jits.stream().map(jit -> fork(c, jit, MANY, c.control() ? 1000 : 0)))
        .toList();
  }
}
