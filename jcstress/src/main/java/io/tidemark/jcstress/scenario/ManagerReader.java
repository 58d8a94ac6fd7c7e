package io.tidemark.jcstress.scenario;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.tidemark.jcstress.subject.Manager;
import java.util.function.Supplier;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/**
 * A fall takes two writers and a reader. To fit two cores each writer is a reader too: after each
 * of its writes, whose values interleave with the other's, it watches W for a while. A single read
 * would be answered from the core's own store buffer, before the other's store could land.
 */
@JCStressTest
@Description("No thread sees the watermark fall while update and advanceTo race.")
@Outcome(id = "false, false", expect = ACCEPTABLE, desc = "Each thread's readings only rose.")
@Outcome(expect = FORBIDDEN, desc = "A thread read a smaller W than it had read before.")
@State
public class ManagerReader {
  private static final int READS = 8;
  private static final Supplier<Manager> SUBJECT = Manager.subject();

  private final Manager manager = SUBJECT.get();

  @Actor
  public void updater(ZZ_Result r) {
    Readings readings = new Readings();
    manager.update(2000);
    watch(readings);
    manager.update(3000);
    watch(readings);
    r.r1 = readings.fell();
  }

  @Actor
  public void advancer(ZZ_Result r) {
    Readings readings = new Readings();
    manager.advanceTo(1000);
    watch(readings);
    manager.advanceTo(4000);
    watch(readings);
    r.r2 = readings.fell();
  }

  private void watch(Readings readings) {
    for (int i = 0; i < READS; i++) {
      readings.add(manager.currentWatermark());
      Thread.onSpinWait();
    }
  }
}
