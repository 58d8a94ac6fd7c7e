package io.tidemark.traces.log;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Tells a first field that is padded on its left from an indented line: the time after it stands
 * right under the time before.
 */
final class Alignment {
  private final Map<StampPlace, Integer> last = new HashMap<>();
  private final Map<StampPlace, Integer> ofRecords = new HashMap<>();

  /** Whether this time can start a record. Call it for each time of the first lines, in order. */
  boolean learn(LogLines line, LineTime time, int margin) {
    int column = line.indent + time.start();
    boolean underTheLast = Objects.equals(last.put(time.place(), column), column);
    if (line.isIndented(margin, time.place()) && (time.place().startsLine() || !underTheLast)) {
      return false;
    }
    ofRecords.put(time.place(), column);
    return true;
  }

  /** Whether the time stands where those of the first records stood. */
  boolean holds(LogLines line, LineTime time) {
    return Objects.equals(ofRecords.get(time.place()), line.indent + time.start());
  }
}
