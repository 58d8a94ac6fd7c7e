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

/** The writer that loses the race must apply minAdvance again, to the W that won. */
@JCStressTest
@Description("Of two racing updates within minAdvance of each other, exactly one moves W.")
@Outcome(
    id = {"true, false, 2000", "false, true, 2050"},
    expect = ACCEPTABLE,
    desc = "The first moved W, which made the other's step too small.")
@Outcome(id = "true, true, .*", expect = FORBIDDEN, desc = "Both moved W.")
@State
public class SmallStep {
  private static final Supplier<Manager> SUBJECT = Manager.subject();

  private final Manager manager = SUBJECT.get();

  @Actor
  public void one(ZZJ_Result r) {
    r.r1 = manager.update(2000);
  }

  @Actor
  public void other(ZZJ_Result r) {
    r.r2 = manager.update(2050);
  }

  @Arbiter
  public void after(ZZJ_Result r) {
    r.r3 = manager.currentWatermark();
  }
}
