package io.tidemark.jcstress.scenario;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.tidemark.core.WatermarkMetrics;
import io.tidemark.jcstress.subject.Manager;
import java.util.function.Supplier;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.JJ_Result;

/** The result: the late count and the dropped count, once both threads rest. */
@JCStressTest
@Description("Two threads that each drop a late record lose no late or dropped count.")
@Outcome(id = "2, 2", expect = ACCEPTABLE, desc = "Both records were counted.")
@Outcome(expect = FORBIDDEN, desc = "A count was lost.")
@State
public class LateCounts {
  private static final Supplier<Manager> SUBJECT = Manager.subject();

  private final Manager manager = SUBJECT.get();

  public LateCounts() {
    manager.advanceTo(1000);
  }

  @Actor
  public void one() {
    manager.isLate(1);
  }

  @Actor
  public void other() {
    manager.isLate(2);
  }

  @Arbiter
  public void counts(JJ_Result r) {
    WatermarkMetrics metrics = manager.metrics();
    r.r1 = metrics.late();
    r.r2 = metrics.dropped();
  }
}
