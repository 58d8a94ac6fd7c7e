package io.tidemark.traces.log;

import io.tidemark.traces.time.LineSpelling;

/** A time that was found in a line, between these indexes of it. */
record LineTime(Place place, LineSpelling spelling, String line, int start, int end) {
  String text() {
    return line.substring(start, end);
  }

  boolean isNumber() {
    return spelling == LineSpelling.NUMBER;
  }

  boolean isInJson() {
    return line.lastIndexOf("{\"", start) >= 0;
  }

  /**
   * Where in a line a time stands.
   *
   * @param part the number of its part, from 1, or 0 if it goes by its key alone
   * @param lead the punctuation before it in that part, such as a bracket
   * @param key its name, as in {@code ts=...}, or empty
   */
  record Place(int part, String lead, String key) {
    /** What the user calls it. */
    String name() {
      return key.isEmpty() ? String.valueOf(part) : key;
    }

    boolean startsLine() {
      return part == 1 && key.isEmpty();
    }
  }
}
