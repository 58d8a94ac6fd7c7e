package io.tidemark.advisor.cause;

/**
 * A stretch in which one partition sent nothing while others did. Times are those of arrival, or
 * without that column event times. Immutable.
 *
 * @param line that of its last record before, or 0 if there was none
 * @param ended whether it sent again
 */
record Silence(int partition, long line, long fromMillis, long millis, boolean ended) {}
