package io.tidemark.enginetests;

/** A real engine that runs a snippet as it was printed. */
interface PastedJob {
  /** Returns the value of {@code --engine}. */
  String engine();

  /** Returns the snippet's key in the JSON. */
  String key();

  /** Returns the piece of a snippet that sets this bound. */
  String setting(long bound);

  /** Runs the trial's trace, and counts the records in each window's final result. */
  void run(String snippet, AdviceTrial trial, WindowCounts counts) throws Exception;
}
