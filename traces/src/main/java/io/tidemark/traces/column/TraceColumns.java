package io.tidemark.traces.column;

import org.jspecify.annotations.Nullable;

/**
 * The columns that a reader has settled on, under the names that the trace gives them. Of several
 * files the first one speaks. Immutable.
 *
 * @param time holds the event time
 * @param notation how the event time is written
 * @param arrival null if none is read, as are the partition and the key
 */
public record TraceColumns(
    TraceColumn time,
    TimeNotation notation,
    @Nullable TraceColumn arrival,
    @Nullable TraceColumn partition,
    @Nullable TraceColumn key,
    @Nullable TimeNotation arrivalNotation) {}
