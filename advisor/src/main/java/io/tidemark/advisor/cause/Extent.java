package io.tidemark.advisor.cause;

/** How many records had some value, from which line on, and the range of those values. */
final class Extent {
  long count;
  long firstLine = Long.MAX_VALUE;
  long least = Long.MAX_VALUE;
  long greatest = Long.MIN_VALUE;

  void add(long value, long line) {
    count++;
    firstLine = Math.min(firstLine, line);
    least = Math.min(least, value);
    greatest = Math.max(greatest, value);
  }

  void addAll(Extent other) {
    count += other.count;
    firstLine = Math.min(firstLine, other.firstLine);
    least = Math.min(least, other.least);
    greatest = Math.max(greatest, other.greatest);
  }
}
