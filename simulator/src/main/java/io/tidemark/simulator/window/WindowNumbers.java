package io.tidemark.simulator.window;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.EventTime;

/**
 * Numbers fixed windows from the one that starts at the offset. Numbers are compared rather than
 * ends, which may not fit a long: a window has closed at a time if its number is below {@link
 * #first} of that time. Immutable.
 */
public final class WindowNumbers {
  private final long size;
  private final long slide;
  private final long offset;
  private final long wholeSlides;
  private final long remainder;

  /** Numbers these windows. */
  public WindowNumbers(FixedWindows windows) {
    size = windows.sizeMillis();
    slide = windows.slideMillis();
    offset = windows.offsetMillis();
    wholeSlides = size / slide;
    remainder = size % slide;
  }

  /** Returns the last window that holds the time. */
  public long last(long time) {
    long slides = Math.floorDiv(time, slide);
    return time - slides * slide < offset ? slides - 1 : slides;
  }

  /** Returns the first window that holds the time. */
  public long first(long time) {
    return first(time, last(time));
  }

  /** Returns the first window that starts at this time or later, or any for {@code NO_TIME}. */
  public long firstFrom(long earliestStart) {
    return earliestStart == NO_TIME ? Long.MIN_VALUE : last(earliestStart - 1) + 1;
  }

  /** Returns the first window that holds the time, given its {@link #last}. */
  public long first(long time, long last) {
    long sinceStart = time - (last * slide + offset);
    return EventTime.minus(last, sinceStart < remainder ? wholeSlides : wholeSlides - 1);
  }

  /** Stops at the earliest time. */
  long start(long window) {
    return window <= last(NO_TIME + 1) ? NO_TIME + 1 : window * slide + offset;
  }

  /** Returns the window's end, which stops at the latest time. */
  public long end(long window) {
    return window >= first(Long.MAX_VALUE) ? Long.MAX_VALUE : window * slide + offset + size;
  }
}
