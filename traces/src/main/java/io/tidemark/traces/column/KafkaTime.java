package io.tidemark.traces.column;

import org.jspecify.annotations.Nullable;

/**
 * What the first records show about Kafka's timestamp, where that is the event time. Immutable.
 *
 * @param logAppend whether the broker stamped them, and not the producer
 * @param payloadTime a field of the payload that holds other times, or null
 * @param apartMillis how far that field is from Kafka's timestamp at most
 * @param unreadPayload whether the payloads may hold a time in a form that cannot be read
 */
public record KafkaTime(
    boolean logAppend,
    @Nullable TraceColumn payloadTime,
    long apartMillis,
    boolean unreadPayload) {}
