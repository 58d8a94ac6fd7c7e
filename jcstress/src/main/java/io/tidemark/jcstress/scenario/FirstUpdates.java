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
import org.openjdk.jcstress.infra.results.J_Result;

/** Both writers may find that there is no W yet, and neither may take that as leave to store. */
@JCStressTest
@Description("Two racing first updates leave the greater watermark.")
@Outcome(id = "3000", expect = ACCEPTABLE, desc = "The greater time won.")
@Outcome(id = "2000", expect = FORBIDDEN, desc = "The smaller time overwrote the greater.")
@State
public class FirstUpdates {
  private static final Supplier<Manager> SUBJECT = Manager.subject();

  private final Manager manager = SUBJECT.get();

  @Actor
  public void smaller() {
    manager.update(2000);
  }

  @Actor
  public void greater() {
    manager.update(3000);
  }

  @Arbiter
  public void watermark(J_Result r) {
    r.r1 = manager.currentWatermark();
  }
}
