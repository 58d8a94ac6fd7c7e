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

  static TimedCell isolated(String benchmark, Map<String, String> params, SharedStreams streams)
      throws Exception {
    ClassLoader loader = new CopyingClassLoader(TimedCells::isShared);
    Pairable state =
        loader
            .loadClass(classOf(benchmark).getName())
            .asSubclass(Pairable.class)
            .getConstructor()
            .newInstance();
    set(state, params);
    return state.enter(streams);
  }

  private static boolean isShared(String name) {
    return name.startsWith(TimedCell.class.getPackageName() + ".")
        || name.startsWith("org.openjdk.jmh.");
  }

  private static Class<? extends Pairable> classOf(String benchmark) {
    return BENCHMARKS.stream()
        .filter(type -> type.getSimpleName().equals(benchmark))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "benchmark is one of %s, not %s"
                        .formatted(
                            BENCHMARKS.stream().map(Class::getSimpleName).toList(), benchmark)));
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
}
