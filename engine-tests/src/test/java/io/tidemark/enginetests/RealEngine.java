package io.tidemark.enginetests;

/** A stream engine's own code, driven so that a trial always has the same outcome. */
interface RealEngine {
  /** Returns the value of {@code --engine} that stands for this engine. */
  String name();

  Outcome run(Trial trial) throws Exception;
}
