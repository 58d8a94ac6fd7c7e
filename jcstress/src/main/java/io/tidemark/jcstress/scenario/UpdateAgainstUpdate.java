package io.tidemark.jcstress.scenario;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.tidemark.jcstress.subject.Manager;
import java.util.function.Supplier;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZJ_Result;

/** The result: whether each update moved W, and W afterwards. */
@JCStressTest
@Description("An update is never overwritten by a smaller one.")
@Outcome(id = "true, true, 3000", expect = ACCEPTABLE, desc = "The smaller came first.")
@Outcome(id = "false, true, 3000", expect = ACCEPTABLE, desc = "The greater came first.")
@Outcome(id = "true, true, 2000", expect = FORBIDDEN, desc = "The smaller overwrote the greater.")
@Outcome(id = "true, false, 2000", expect = FORBIDDEN, desc = "The greater lost and gave up.")
@State
public class UpdateAgainstUpdate {
  private static final Supplier<Manager> SUBJECT = Manager.subject();

  private final Manager manager = SUBJECT.get();

  public UpdateAgainstUpdate() {
    manager.advanceTo(1000);
  }

  @Actor
  public void smaller(ZZJ_Result r) {
    r.r1 = manager.update(2000);
  }

  @Actor
  public void greater(ZZJ_Result r) {
    r.r2 = manager.update(3000);
  }

  @Arbiter
  public void watermark(ZZJ_Result r) {
    r.r3 = manager.currentWatermark();
  }
}
