package io.tidemark.conformance;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.EventTime;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** How cases spell, move and pick times. */
final class Times {
  private static final int SHORTEST_RUN = 4;
  static final int SHOWN_AT_EACH_END = 5;

  /** Where implementations tend to go wrong, and an ordinary time. */
  private static final long[] LANDMARKS = {
    0, -1, -300, 1_773_532_795_000L, 1L << 31, 1L << 53, -(1L << 53), NO_TIME + 1, Long.MAX_VALUE
  };

  private Times() {}

  /** Returns the time for a reader. */
  static String words(long time) {
    return time == NO_TIME ? "none" : Long.toString(time);
  }

  /** Returns the times for a reader, with a run of equal ones given once. */
  static String words(List<Long> times) {
    List<String> parts = new ArrayList<>();
    for (int from = 0; from < times.size(); ) {
      long time = times.get(from);
      int run = (int) times.subList(from, times.size()).stream().takeWhile(t -> t == time).count();
      parts.add(words(time) + (run < SHORTEST_RUN ? "" : " (" + run + " times)"));
      from += run < SHORTEST_RUN ? 1 : run;
    }
    return abridged(parts).toString();
  }

  /** Returns a short list whole, and only the two ends of a long one. */
  static List<String> abridged(List<String> items) {
    int hidden = items.size() - 2 * SHOWN_AT_EACH_END;
    return hidden <= 2 * SHOWN_AT_EACH_END
        ? items
        : Edits.spliced(
            items,
            SHOWN_AT_EACH_END,
            SHOWN_AT_EACH_END + hidden,
            List.of("... " + hidden + " more ..."));
  }

  /** Returns the time for the protocol: a string, which no JSON reader rounds. */
  static @Nullable String json(long time) {
    return time == NO_TIME ? null : Long.toString(time);
  }

  /** Returns the time moved either way, stopping at the ends of long. No time stays no time. */
  static long moved(long time, long by) {
    if (time == NO_TIME) {
      return NO_TIME;
    }
    return by < 0 ? EventTime.minus(time, -by) : EventTime.plus(time, by);
  }

  /** Returns a time at which something may go wrong. */
  static long landmark(RandomGenerator random) {
    return oneOf(random, LANDMARKS);
  }

  /** Returns one of the values, each as likely as any other. */
  static long oneOf(RandomGenerator random, long... values) {
    return values[random.nextInt(values.length)];
  }
}
