package io.tidemark.simulator.window;

/** How a job groups each key's records by event time. Immutable. */
public sealed interface Windows permits FixedWindows, SessionWindows {}
