package io.tidemark.jmh.paired;

import io.tidemark.jmh.batch.BatchCostBenchmark;
import io.tidemark.jmh.batch.GeneratorBenchmark;
import io.tidemark.jmh.batch.PassesBenchmark;
import io.tidemark.jmh.internal.CopyingClassLoader;
import io.tidemark.jmh.internal.Pairable;
import io.tidemark.jmh.internal.SharedStreams;
import io.tidemark.jmh.internal.TimedCell;
import io.tidemark.jmh.merge.MergeBenchmark;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.openjdk.jmh.annotations.Param;

/**
 * Sets up a benchmark's cell in a class loader of its own. The subjects share the lap, the manager
 * and the kernels, and in one copy of those the JIT would compile for the mixture.
 */
final class TimedCells {
  static final List<Class<? extends Pairable>> BENCHMARKS =
      List.of(
          BatchCostBenchmark.class,
          MergeBenchmark.class,
          PassesBenchmark.class,
          GeneratorBenchmark.class);

  private TimedCells() {}

  /** Sets up one of a fork's cells, so that its failures name it. */
  static TimedCell named(
      String benchmark,
      Map<String, String> params,
      List<Map<String, String>> all,
      SharedStreams streams) {
    String name =
        params.entrySet().stream()
            .filter(param -> !all.stream().allMatch(other -> other.entrySet().contains(param)))
            .map(param -> param + ": ")
            .collect(Collectors.joining());
    try {
      return new NamedCell(name, isolated(benchmark, params, streams));
    } catch (Exception | Error e) {
      throw failure(name, e);
    }
  }

  private static IllegalStateException failure(String name, Throwable cause) {
    boolean explains = cause instanceof Exception && cause.getMessage() != null;
    return new IllegalStateException(name + (explains ? cause.getMessage() : cause), cause);
  }

  static TimedCell isolated(String benchmark, Map<String, String> params, SharedStreams streams)
      throws Exception {
    ClassLoader loader = new CopyingClassLoader(TimedCells::isShared);
    Class<?> copy = loader.loadClass(classOf(benchmark).getName());
    Pairable state = (Pairable) copy.getConstructor().newInstance();
    set(state, params);
    return state.enter(streams);
  }

  private static boolean isShared(String name) {
    return name.startsWith(TimedCell.class.getPackageName() + ".")
        || name.startsWith("org.openjdk.jmh.");
  }

  private static Class<? extends Pairable> classOf(String benchmark) {
    List<String> names = BENCHMARKS.stream().map(Class::getSimpleName).toList();
    if (!names.contains(benchmark)) {
      throw new IllegalArgumentException("benchmark is one of " + names + ", not " + benchmark);
    }
    return BENCHMARKS.get(names.indexOf(benchmark));
  }

  /** A parameter that is not given gets the first of its values. */
  private static void set(Pairable state, Map<String, String> params)
      throws IllegalAccessException {
    Map<String, String> unused = new HashMap<>(params);
    for (Field field : state.getClass().getFields()) {
      Param param = field.getAnnotation(Param.class);
      if (param != null) {
        String given = unused.remove(field.getName());
        field.set(state, valueFor(field, given == null ? param.value()[0] : given));
      }
    }
    if (!unused.isEmpty()) {
      throw new IllegalArgumentException(
          state.getClass().getSimpleName() + " has no parameter " + unused.keySet());
    }
  }

  private static Object valueFor(Field field, String text) {
    try {
      return switch (field.getType().getName()) {
        case "int" -> Integer.valueOf(text);
        case "long" -> Long.valueOf(text);
        case "double" -> Double.valueOf(text);
        default -> text;
      };
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          field.getName() + " is no " + field.getType() + ": " + text, e);
    }
  }

  /**
   * Says in a failure which of a fork's cells it was.
   *
   * @param name the parameters in which it differs from the others, ready to stand before a message
   */
  private record NamedCell(String name, TimedCell timed) implements TimedCell {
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
  }
}
