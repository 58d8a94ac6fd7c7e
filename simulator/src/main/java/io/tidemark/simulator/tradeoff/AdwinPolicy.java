package io.tidemark.simulator.tradeoff;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.EventTime;
import io.tidemark.simulator.Disorder;
import io.tidemark.strategies.policy.Observation;
import io.tidemark.strategies.policy.Policy;

/**
 * The adaptive watermark of Awad, Traub and Sakr (EDBT 2019). It watches each record's skew, the
 * clock minus its time, and acts only when the mean skew drifts: it emits a watermark if few
 * records were late since the last one, and otherwise learns the skew anew and grows less
 * sensitive.
 */
final class AdwinPolicy implements Policy {
  private static final int WARM_UP_RECORDS = 100;
  private static final double SENSITIVITY_STEP = 2;
  private static final double LEAST_SENSITIVITY = 1e-9;

  private final double lateShare;
  private final Adwin detector = new Adwin();
  private double sensitivity = 1;
  private long skew = 1;
  private int warmUp = WARM_UP_RECORDS;

  // Since the last watermark.
  private long records;
  private long late;
  private long worstSkew = 1;

  AdwinPolicy(double lateShare) {
    this.lateShare = lateShare;
  }

  @Override
  public long onRecord(Observation record) {
    long own = Disorder.difference(record.clock(), record.time());
    if (warmUp > 0) {
      warmUp--;
      skew = Math.max(skew, own);
      detector.drifts((double) own / (double) skew, sensitivity);
      return NO_TIME;
    }
    records++;
    late += record.isLate() ? 1 : 0;
    worstSkew = Math.max(worstSkew, own);
    if (!detector.drifts((double) own / (double) skew, sensitivity)) {
      return NO_TIME;
    }
    if ((double) late >= lateShare * (double) records) {
      skew = worstSkew;
      sensitivity = Math.max(LEAST_SENSITIVITY, sensitivity / SENSITIVITY_STEP);
      return NO_TIME;
    }
    sensitivity = late == 0 ? Math.min(1, sensitivity * SENSITIVITY_STEP) : sensitivity;
    records = 0;
    late = 0;
    worstSkew = 1;
    return EventTime.minus(record.greatestTime(), skew);
  }
}
