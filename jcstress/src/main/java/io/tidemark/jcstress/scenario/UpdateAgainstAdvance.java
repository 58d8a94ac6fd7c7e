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
import org.openjdk.jcstress.infra.results.JJ_Result;

/** Races on two managers, so that each method is once the one that must give way. */
@JCStressTest
@Description("Neither update nor advanceTo overwrites the other's greater watermark.")
@Outcome(id = "3000, 3000", expect = ACCEPTABLE, desc = "The greater won both times.")
@Outcome(id = "2000, .*", expect = FORBIDDEN, desc = "advanceTo undid a greater update.")
@Outcome(id = "3000, 2000", expect = FORBIDDEN, desc = "update undid a greater advanceTo.")
@State
public class UpdateAgainstAdvance {
  private static final Supplier<Manager> SUBJECT = Manager.subject();

  private final Manager updateAhead = SUBJECT.get();
  private final Manager advanceAhead = SUBJECT.get();

  @Actor
  public void update() {
    updateAhead.update(3000);
    advanceAhead.update(2000);
  }

  @Actor
  public void advance() {
    updateAhead.advanceTo(2000);
    advanceAhead.advanceTo(3000);
  }

  @Arbiter
  public void watermarks(JJ_Result r) {
    r.r1 = updateAhead.currentWatermark();
    r.r2 = advanceAhead.currentWatermark();
  }
}
