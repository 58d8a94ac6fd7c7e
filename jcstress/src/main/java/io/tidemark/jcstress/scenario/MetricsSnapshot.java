package io.tidemark.jcstress.scenario;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.tidemark.core.WatermarkMetrics;
import io.tidemark.jcstress.subject.Manager;
import java.util.function.Supplier;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.Z_Result;

/** The window is a few instructions wide, so both sides repeat to meet in it more often. */
@JCStressTest
@Description("A metrics snapshot never shows more dropped than late records.")
@Outcome(id = "false", expect = ACCEPTABLE, desc = "Every snapshot had dropped <= late.")
@Outcome(id = "true", expect = FORBIDDEN, desc = "A record was dropped before it was late.")
@State
public class MetricsSnapshot {
  private static final int RECORDS = 4;
  private static final int SNAPSHOTS = 32;
  private static final Supplier<Manager> SUBJECT = Manager.subject();

  private final Manager manager = SUBJECT.get();

  public MetricsSnapshot() {
    manager.advanceTo(1000);
  }

  @Actor
  public void judge() {
    for (int i = 0; i < RECORDS; i++) {
      manager.isLate(i);
    }
  }

  @Actor
  public void monitor(Z_Result r) {
    boolean torn = false;
    for (int i = 0; i < SNAPSHOTS; i++) {
      WatermarkMetrics metrics = manager.metrics();
      torn |= metrics.dropped() > metrics.late();
    }
    r.r1 = torn;
  }
}
