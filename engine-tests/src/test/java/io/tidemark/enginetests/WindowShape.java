package io.tidemark.enginetests;

/** How records are grouped, in milliseconds. The size of a session is its gap. */
record WindowShape(Kind kind, long size, long slide, long offset) {
  enum Kind {
    TUMBLING,
    HOPPING,
    SESSION
  }

  static WindowShape tumbling(long size) {
    return new WindowShape(Kind.TUMBLING, size, size, 0);
  }

  static WindowShape hopping(long size, long slide) {
    return new WindowShape(Kind.HOPPING, size, slide, 0);
  }

  static WindowShape session(long gap) {
    return new WindowShape(Kind.SESSION, gap, gap, 0);
  }

  /** Sessions have no offset, and stay as they are. */
  WindowShape shiftedBy(long millis) {
    return kind == Kind.SESSION ? this : new WindowShape(kind, size, slide, millis % slide);
  }

  /** Returns how many windows hold a record of this time if it is not late. */
  long countAt(long time) {
    return Math.floorDiv(time - offset, slide) - Math.floorDiv(time - offset - size, slide);
  }
}
