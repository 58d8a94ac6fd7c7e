package io.tidemark.jmh.paired;

import io.tidemark.jmh.internal.Entrant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;

/**
 * Says in a failure which of a fork's cells it was.
 *
 * @param name the parameters in which it differs from the others, ready to stand before a message
 */
record NamedEntrant(String name, Entrant entrant) implements Entrant {
  static Entrant of(
      Map<String, String> params, List<Map<String, String>> all, Callable<Entrant> setUp) {
    String name =
        params.entrySet().stream()
            .filter(param -> !all.stream().allMatch(other -> other.entrySet().contains(param)))
            .map(param -> param + ": ")
            .collect(Collectors.joining());
    try {
      return new NamedEntrant(name, setUp.call());
    } catch (Exception | Error e) {
      throw failure(name, e);
    }
  }

  @Override
  public long lap() {
    try {
      return entrant.lap();
    } catch (Exception | Error e) {
      throw failure(name, e);
    }
  }

  @Override
  public void settle() {
    entrant.settle();
  }

  @Override
  public long lapBytes() {
    return entrant.lapBytes();
  }

  @Override
  public double lateShare() {
    return entrant.lateShare();
  }

  @Override
  public void finish() {
    try {
      entrant.finish();
    } catch (Exception | Error e) {
      throw failure(name, e);
    }
  }

  private static IllegalStateException failure(String name, Throwable cause) {
    boolean explains = cause instanceof Exception && cause.getMessage() != null;
    return new IllegalStateException(name + (explains ? cause.getMessage() : cause), cause);
  }
}
