package io.tidemark.jmh.internal;

/** A single-threaded benchmark whose cells can also take turns with others in one fork. */
public interface Pairable {
  /** Takes the place of JMH's set-up, once the parameters are set. */
  TimedCell enter(SharedStreams streams) throws Exception;
}
