package io.tidemark.conformance;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.tidemark.conformance.ManagerStep.Form;
import io.tidemark.conformance.ManagerStep.Op;
import io.tidemark.core.LatePolicy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Cases for the faults of size: a chunk's edge, a narrow index, a counter that fills up. Chance
 * does not find those, since a later record of a random stream makes up for one that was missed.
 */
final class LongCases {
  private static final int GREATEST_POWER = 1 << 16;

  /** Past 2^10 batches and 2^17 records, of which over 2^16 move W and as many are late. */
  private static final int BATCHES = 1_100;

  private static final int[] ROUND_SIZES = {100, 500, 1_000, 10_000};
  private static final int BATCH_SIZE = 128;
  private static final ManagerSetup SETUP =
      new ManagerSetup(500, 0, ManagerSetup.OFF, LatePolicy.DROP, MILLISECONDS);

  private LongCases() {}

  /** Returns the cases by name, the shortest first. An engine gets each only as an array. */
  static Stream<Map.Entry<String, ManagerScript>> all(boolean inProcess) {
    List<Map.Entry<String, ManagerScript>> cases = new ArrayList<>();
    List<Form> forms = inProcess ? List.of(Form.values()) : List.of(Form.ARRAY);
    IntStream powers = IntStream.iterate(2, power -> power <= GREATEST_POWER, power -> 2 * power);
    for (int edge : IntStream.concat(powers, IntStream.of(ROUND_SIZES)).sorted().toArray()) {
      // The tail fills the block that starts at the edge, which vector code takes another way.
      int withTail = edge + Math.min(edge, 256) + 2;
      for (Form form : forms) {
        cases.add(decisive(edge, edge - 2, edge - 1, form));
        cases.add(decisive(edge, edge - 1, edge - 2, form));
        cases.add(decisive(withTail, edge - 1, edge, form));
        cases.add(decisive(withTail, edge, edge + 1, form));
        cases.add(decisive(withTail, edge + 1, edge - 1, form));
      }
    }
    forms.forEach(form -> cases.add(longStream(form, inProcess)));
    return cases.stream();
  }

  /** A batch in which one record alone moves W and one alone is late. */
  private static Map.Entry<String, ManagerScript> decisive(
      int size, int moves, int late, Form form) {
    List<Long> times = new ArrayList<>(Collections.nCopies(size, 1_000L));
    times.set(moves, 1_200L);
    times.set(late, 0L);
    List<ManagerStep> steps =
        List.of(ManagerStep.batch(0, List.of(1_000L)), ManagerStep.batch(100, times).as(form));
    return Map.entry(
        "a batch that moves W at index " + moves + " and is late at " + late,
        new ManagerScript(SETUP, steps));
  }

  /** A stream in which the records take turns at moving W and at being late. */
  private static Map.Entry<String, ManagerScript> longStream(Form form, boolean withRestore) {
    List<ManagerStep> steps = new ArrayList<>();
    for (long first = 0; first < (long) BATCHES * BATCH_SIZE; first += BATCH_SIZE) {
      LongStream times =
          LongStream.range(first, first + BATCH_SIZE).map(i -> i % 2 == 0 ? i + 1_000 : i);
      steps.add(ManagerStep.batch(first, times.boxed().toList()).as(form));
    }
    if (withRestore) {
      // Only near the end, since a new strategy starts to count anew.
      steps.add(BATCHES - 2, ManagerStep.of(Op.RESTORE));
    }
    return Map.entry("the long stream", new ManagerScript(SETUP, steps));
  }
}
