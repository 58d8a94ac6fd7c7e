package io.tidemark.enginetests;

/** A trace and the job that reads it. The name says how to make the trace again. */
record Trial(String name, Trace trace, Setup job) {
  Trial with(Setup other) {
    return new Trial(name, trace, other);
  }

  @Override
  public String toString() {
    return name + " " + String.join(" ", Predictor.options(job));
  }
}
