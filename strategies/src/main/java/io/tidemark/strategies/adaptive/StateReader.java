package io.tidemark.strategies.adaptive;

import java.nio.LongBuffer;

/** Reads a saved state in order, and refuses a value that no strategy can have saved. */
final class StateReader {
  private final String strategy;
  private final LongBuffer values;

  StateReader(String strategy, long[] values, int length) {
    if (values.length != length) {
      throw new IllegalArgumentException(
          "this is no state of " + strategy + ": it has the wrong length");
    }
    this.strategy = strategy;
    this.values = LongBuffer.wrap(values);
  }

  long time() {
    return values.get();
  }

  long whole(long least, long most) {
    long value = values.get();
    require(value >= least && value <= most);
    return value;
  }

  long count() {
    return whole(0, Long.MAX_VALUE);
  }

  /** Passes over places that the format has, and this policy leaves at 0. */
  void unused(int places) {
    for (int i = 0; i < places; i++) {
      whole(0, 0);
    }
  }

  double number(double least, double most) {
    double value = Double.longBitsToDouble(values.get());
    require(value >= least && value <= most);
    return value;
  }

  private void require(boolean valid) {
    if (!valid) {
      throw new IllegalArgumentException(
          "this is no state of " + strategy + ": value " + values.position() + " is out of range");
    }
  }
}
