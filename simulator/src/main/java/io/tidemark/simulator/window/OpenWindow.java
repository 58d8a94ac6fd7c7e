package io.tidemark.simulator.window;

/**
 * A time range that had not closed when the trace ended. Immutable.
 *
 * @param end exclusive; for a session, one gap after its last record
 * @param partition the one that the window belongs to in Kafka Streams, and -1 in other engines
 * @param keys how many keys have this window open
 * @param records how many records they hold
 */
public record OpenWindow(long start, long end, int partition, long keys, long records) {}
