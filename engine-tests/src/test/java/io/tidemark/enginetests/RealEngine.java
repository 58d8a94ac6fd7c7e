package io.tidemark.enginetests;

import java.util.List;

/** A stream engine's own code, driven so that a trial always has the same outcome. */
interface RealEngine {
  /** Returns the value of {@code --engine} that stands for this engine. */
  String name();

  /** Returns the options that say how it is laid out. */
  default List<String> deployment() {
    return name().equals("flink") ? List.of("--source-tasks", "1") : List.of();
  }

  Outcome run(Trial trial) throws Exception;

  /** Runs a trial. */
  interface Run {
    Outcome run(Trial trial) throws Exception;
  }

  static RealEngine of(String name, List<String> deployment, Run run) {
    record Deployed(String name, List<String> deployment, Run how) implements RealEngine {
      @Override
      public Outcome run(Trial trial) throws Exception {
        return how.run(trial);
      }
    }
    return new Deployed(name, deployment, run);
  }
}
