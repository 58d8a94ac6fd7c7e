package io.tidemark.traces.log;

import io.tidemark.traces.time.LineSpelling;

/** A time that was found in a line, between these indexes of it. */
record LineTime(StampPlace place, LineSpelling spelling, String line, int start, int end) {
  String text() {
    return line.substring(start, end);
  }

  boolean isNumber() {
    return spelling == LineSpelling.NUMBER;
  }

  boolean isInJson() {
    return line.lastIndexOf("{\"", start) >= 0;
  }
}
