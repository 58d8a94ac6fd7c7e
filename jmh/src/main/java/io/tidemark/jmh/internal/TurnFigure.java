package io.tidemark.jmh.internal;

/** What a paired fork reports of each cell, as JMH's secondary results. */
public enum TurnFigure {
  /** The cost of an operation. */
  TIME("time", "ns/op"),
  /** All that an operation allocated. */
  BYTES("bytes", "B/op"),
  /** The part of that which went to fresh subjects. */
  LAP_BYTES("lapBytes", "B/op"),
  /** The share of records that were late; absent where none is judged. */
  LATE_SHARE("lateShare", "share"),
  /** Present if the warm-up gave up. */
  COLD("cold", "forks");

  private final String name;
  private final String unit;

  TurnFigure(String name, String unit) {
    this.name = name;
    this.unit = unit;
  }

  /** Returns the result's label for the cell at this place in the list, from 0. */
  public String label(int cell) {
    return "cell" + (cell + 1) + "." + name;
  }

  /** Returns the unit that JMH prints. */
  public String unit() {
    return unit;
  }
}
