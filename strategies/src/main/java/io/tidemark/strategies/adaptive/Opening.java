package io.tidemark.strategies.adaptive;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.WatermarkConfig;
import java.nio.LongBuffer;
import java.time.Duration;

/**
 * Holds W at the start of a stream until there is something to go by. W never falls, so an early
 * step too far cannot be undone; and a stream cannot yet have shown a disorder longer than itself.
 */
final class Opening {
  static final int STATE_LENGTH = 5;

  // It looks at the stream often at first. A dense stream can take long to open, and cannot pay
  // for that throughout.
  private static final int SHORT_STRETCH = 4;
  private static final int LONG_STRETCH = 64;
  private static final int RECORDS_IN_SHORT_STRETCHES = 256;

  // The first records have no disorder to go by. Starting at the cap would be safest, but under a
  // generous cap their lag would outweigh that of a million others.
  private static final Duration FIRST_BOUND = Duration.ofSeconds(10);
  private static final int FIRST_PART_OF_CAP = 1024;

  private static final int LEAST_RECORDS = 64;

  /** It lasts until the stream spans this many times its recent disorder. */
  private static final double SPANS = 3;

  private static final double FORGOTTEN_EACH_RECORD = 0.005;
  private static final double KEPT_EACH_PERIOD = 0.5;

  private final double keptAtTheEnd;
  private boolean over;
  private long records;
  private long start = NO_TIME;
  private double recentDisorder;
  private double bound;

  Opening(WatermarkConfig config, int period) {
    // A longer period will see greater disorder than the opening did, and learns from it later.
    keptAtTheEnd = KEPT_EACH_PERIOD * Math.sqrt((double) period / LEAST_RECORDS);
    bound =
        Math.max(
            (double) config.toUnits("the first bound", FIRST_BOUND),
            (double) config.maxLatenessUnits() / FIRST_PART_OF_CAP);
  }

  int stretch() {
    return records < RECORDS_IN_SHORT_STRETCHES ? SHORT_STRETCH : LONG_STRETCH;
  }

  boolean isOver() {
    return over;
  }

  /** Returns the least bound that it asks for, which fades once it is over. */
  double bound() {
    return bound;
  }

  void endStretch(int judged, double worstDisorder, long greatestTime) {
    if (records == 0) {
      start = greatestTime;
    }
    records += judged;
    recentDisorder = Math.max(worstDisorder, recentDisorder * (1 - FORGOTTEN_EACH_RECORD * judged));
    double span = (double) (greatestTime - start < 0 ? Long.MAX_VALUE : greatestTime - start);
    over = records >= LEAST_RECORDS && span >= SPANS * recentDisorder;
    if (over) {
      bound = keptAtTheEnd * recentDisorder;
    } else if (records > SHORT_STRETCH) {
      bound = span + recentDisorder;
    }
  }

  void endPeriod() {
    if (over) {
      bound = AdaptivePolicy.fade(bound, KEPT_EACH_PERIOD);
    }
  }

  void save(LongBuffer state) {
    state.put(over ? 1 : 0).put(records).put(start);
    StateReader.putNumbers(state, recentDisorder, bound);
  }

  void restore(StateReader state) {
    over = state.flag();
    records = state.whole(0, Long.MAX_VALUE / 2);
    start = state.time();
    recentDisorder = state.amount();
    bound = state.amount();
  }
}
