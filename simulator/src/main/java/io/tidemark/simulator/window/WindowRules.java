package io.tidemark.simulator.window;

import io.tidemark.core.EventTime;

/**
 * Where engines' windows differ, beyond when they close. Immutable.
 *
 * @param perPartition whether each partition has windows of its own
 * @param earliestStart no window starts before this, or {@link EventTime#NO_TIME}
 * @param openSessionSaves whether a record that is too late on its own is kept if it joins an open
 *     session
 * @param sessionsOutliveTies whether a session that ends just at the horizon is still open. No
 *     later record finds it, though
 */
public record WindowRules(
    boolean perPartition,
    long earliestStart,
    boolean openSessionSaves,
    boolean sessionsOutliveTies) {}
