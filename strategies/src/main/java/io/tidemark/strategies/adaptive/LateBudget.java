package io.tidemark.strategies.adaptive;

import java.nio.LongBuffer;

/**
 * The account of late records over the whole stream. Each record earns the late share, and each
 * late one spends 1. Nothing can take a late verdict back, so a reserve is kept for the next burst:
 * as much as the costliest so far, but no more than a fifth of all that was earned.
 */
final class LateBudget {
  static final int STATE_LENGTH = 4;

  private static final double RESERVED_PART = 0.2;

  /**
   * Until this many records the reserve is negative, which is a loan. Without one, a single burst
   * in the first seconds would hold the watermark back for much of a short stream.
   */
  private static final double RECORDS_ON_LOAN = 8000;

  // The pace is the part of the late share to aim at. It is below 1, so that the balance grows.
  private static final double LEAST_PACE = 0.3;
  private static final double PACE_AT_RESERVE = 0.68;
  private static final double MOST_PACE = 0.94;
  private static final double PACE_PER_SPARE_RECORD = 1.0 / 240;

  private final double share;
  private double records;
  private double balance;
  private double belowBest;
  private double costliest;

  LateBudget(double share) {
    this.share = share;
  }

  void add(int judged, int late) {
    double gain = share * judged - late;
    records += judged;
    balance += gain;
    belowBest = Math.max(0, belowBest - gain);
    costliest = Math.max(costliest, belowBest);
  }

  boolean isShort() {
    return balance < reserve();
  }

  /** Returns how many of the next {@code judged} records it is wise to let be late. */
  double aim(int judged) {
    double spare = balance - Math.max(0, reserve());
    double pace = isShort() ? LEAST_PACE : PACE_AT_RESERVE + spare * PACE_PER_SPARE_RECORD;
    return AdaptivePolicy.clamp(pace, LEAST_PACE, MOST_PACE) * share * judged;
  }

  private double reserve() {
    return Math.min(costliest, RESERVED_PART * share * (records - RECORDS_ON_LOAN));
  }

  void save(LongBuffer state) {
    StateReader.putNumbers(state, records, balance, belowBest, costliest);
  }

  void restore(StateReader state) {
    records = state.amount();
    balance = state.number(-records, records);
    belowBest = state.amount();
    costliest = state.amount();
  }
}
