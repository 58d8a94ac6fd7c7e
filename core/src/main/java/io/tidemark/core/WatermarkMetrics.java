package io.tidemark.core;

/**
 * An immutable snapshot of a {@link WatermarkManager}. While writers run, its fields may stem from
 * slightly different moments, but {@code dropped <= late} always holds.
 *
 * @param watermark the watermark, or {@link EventTime#NO_TIME}
 * @param lastEventTime some writer's latest event time, or {@link EventTime#NO_TIME}
 * @param late records judged late
 * @param dropped late records that the policy dropped
 * @param future records that the future guard set aside
 */
public record WatermarkMetrics(
    long watermark, long lastEventTime, long late, long dropped, long future) {}
