package io.tidemark.simulator.fidelity;

/**
 * How one strategy differed from {@code per-record} on the same stream. Immutable.
 *
 * <p>Lag is the reference's watermark minus this strategy's, at each batch end at which both have
 * one. It is negative where this strategy is ahead, and 0 if there was no such batch.
 *
 * @param late records that it judged late
 * @param extraLate judged late here, but not by the reference
 * @param missedLate judged late by the reference, but not here
 * @param wronglyLate judged late although their disorder is within maxLateness
 * @param updates updates that it made on its manager
 * @param advances updates that moved the watermark
 * @param lagP99Millis by nearest rank, to 0.2% or better
 */
public record StrategyFidelity(
    String name,
    long late,
    long extraLate,
    long missedLate,
    long wronglyLate,
    long updates,
    long advances,
    long batches,
    double lagMeanMillis,
    long lagP99Millis,
    long lagMaxMillis) {}
