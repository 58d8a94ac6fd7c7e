package io.tidemark.jcstress.scenario;

import static io.tidemark.core.EventTime.NO_TIME;

/** One thread's successive readings of a watermark. */
final class Readings {
  private long last = NO_TIME;
  private boolean fell;

  void add(long watermark) {
    fell |= watermark < last;
    last = watermark;
  }

  boolean fell() {
    return fell;
  }
}
