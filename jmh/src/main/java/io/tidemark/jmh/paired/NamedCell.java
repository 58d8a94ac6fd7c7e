package io.tidemark.jmh.paired;

import io.tidemark.jmh.internal.TimedCell;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;

/**
 * Says in a failure which of a fork's cells it was.
 *
 * @param name the parameters in which it differs from the others, ready to stand before a message
 */
record NamedCell(String name, TimedCell timed) implements TimedCell {
  static TimedCell of(
      Map<String, String> params, List<Map<String, String>> all, Callable<TimedCell> setUp) {
    String name =
        params.entrySet().stream()
            .filter(param -> !all.stream().allMatch(other -> other.entrySet().contains(param)))
            .map(param -> param + ": ")
            .collect(Collectors.joining());
    try {
      return new NamedCell(name, setUp.call());
    } catch (Exception | Error e) {
      throw failure(name, e);
    }
  }

  @Override
  public long lap() {
    try {
      return timed.lap();
    } catch (Exception | Error e) {
      throw failure(name, e);
    }
  }

  @Override
  public void settle() {
    timed.settle();
  }

  @Override
  public long lapBytes() {
    return timed.lapBytes();
  }

  @Override
  public double lateShare() {
    return timed.lateShare();
  }

  @Override
  public void finish() {
    try {
      timed.finish();
    } catch (Exception | Error e) {
      throw failure(name, e);
    }
  }

  private static IllegalStateException failure(String name, Throwable cause) {
    boolean explains = cause instanceof Exception && cause.getMessage() != null;
    return new IllegalStateException(name + (explains ? cause.getMessage() : cause), cause);
  }
}
