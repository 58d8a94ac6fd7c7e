package io.tidemark.simulator.loss;

/** A bound, and how many records it makes late. Immutable. */
public record Bound(long maxLatenessMillis, long late) {}
