package io.tidemark.workloads.diagnose;

import io.tidemark.workloads.trace.TraceReader;
import java.io.IOException;

/** Diagnoses a whole trace. */
public final class Diagnosed {
  private Diagnosed() {}

  /** Closes the reader. */
  public static Diagnosis of(TraceReader trace) throws IOException {
    try (trace) {
      Diagnostician diagnostician = new Diagnostician(trace);
      while (trace.next()) {
        diagnostician.sample();
        diagnostician.add(trace.partition(), trace.time(), trace.arrival(), trace.line());
      }
      return diagnostician.finish(Diagnostician.USUAL_LATE_SHARE);
    }
  }
}
