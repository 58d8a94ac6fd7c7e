package io.tidemark.enginetests;

import java.util.OptionalLong;

/** The settings of a job, in milliseconds. It may have no windows. An idle timeout of 0 is none. */
record Setup(
    WindowShape windows,
    long bound,
    long allowedLateness,
    long idleTimeout,
    OptionalLong emitInterval) {

  static Setup of(WindowShape windows, long bound) {
    return new Setup(windows, bound, 0, 0, OptionalLong.empty());
  }

  Setup withBound(long millis) {
    return new Setup(windows, millis, allowedLateness, idleTimeout, emitInterval);
  }

  Setup withAllowedLateness(long millis) {
    return new Setup(windows, bound, millis, idleTimeout, emitInterval);
  }

  Setup withIdleTimeout(long millis) {
    return new Setup(windows, bound, allowedLateness, millis, emitInterval);
  }

  Setup withEmitInterval(long millis) {
    return new Setup(windows, bound, allowedLateness, idleTimeout, OptionalLong.of(millis));
  }
}
