package io.tidemark.jcstress.gate;

import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** How a fork runs its code. Each way has other timings, and may reorder other accesses. */
enum Jit {
  TIERED,
  INTERPRETER,
  C1,
  C2,
  /** C2, taking at random the liberties with instruction order that it is allowed. */
  C2_RANDOMIZED;

  /** Returns the JVM options for one fork. A seed is among them, so a failure can be repeated. */
  List<String> options() {
    return switch (this) {
      case TIERED -> List.of();
      case INTERPRETER -> List.of("-Xint");
      case C1 -> List.of("-XX:TieredStopAtLevel=1");
      case C2 -> List.of("-XX:-TieredCompilation");
      case C2_RANDOMIZED ->
          List.of(
              "-XX:-TieredCompilation",
              "-XX:+StressLCM",
              "-XX:+StressGCM",
              "-XX:+StressIGVN",
              "-XX:+StressCCP",
              "-XX:StressSeed=" + ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE));
    };
  }
}
