package io.tidemark.jcstress.model;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.jcstress.subject.Manager;
import io.tidemark.jcstress.subject.Manager.RelaxedManager;
import io.tidemark.jcstress.subject.Manager.StoringAdvance;
import org.jetbrains.lincheck.LincheckAssertionError;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Lincheck switches between three threads at every shared access, so it reaches interleavings that
 * two cores cannot. It assumes sequential consistency: reorderings are left to JCStress.
 */
public class LinearizabilityTest {
  // Neighbouring ticks are within minAdvance of each other, and all others beyond it.
  private static final long TICK = 60;

  @Test
  void theManagerIsLinearizableAndNeverBlocks() {
    options().check(Real.class);
  }

  @ParameterizedTest
  @ValueSource(classes = {Relaxed.class, Storing.class})
  void theSameSearchCatchesTheControl(Class<?> control) {
    assertThatThrownBy(() -> options().minimizeFailedScenario(false).check(control))
        .isInstanceOf(LincheckAssertionError.class)
        .hasMessageContaining("Invalid execution results");
  }

  private static ModelCheckingOptions options() {
    return new ModelCheckingOptions()
        .threads(3)
        .actorsPerThread(2)
        .actorsBefore(0) // So that the first update is raced too.
        .actorsAfter(1)
        .iterations(30)
        .invocationsPerIteration(300)
        .checkObstructionFreedom(true)
        .sequentialSpecification(Rules.class);
  }

  /** The rules on one thread. Held against itself, a storing advanceTo would be linearizable. */
  public static class Rules {
    private long watermark = NO_TIME;

    public boolean update(int tick) {
      return (watermark == NO_TIME || tick * TICK > watermark + Manager.MIN_ADVANCE)
          && advanceTo(tick);
    }

    public boolean advanceTo(int tick) {
      long before = watermark;
      watermark = Math.max(before, tick * TICK);
      return watermark != before;
    }

    public long currentWatermark() {
      return watermark;
    }
  }

  public abstract static class Operations {
    private final Manager manager;

    Operations(Manager manager) {
      this.manager = manager;
    }

    @Operation
    public boolean update(@Param(gen = IntGen.class, conf = "-3:6") int tick) {
      return manager.update(tick * TICK);
    }

    @Operation
    public boolean advanceTo(@Param(gen = IntGen.class, conf = "-3:6") int tick) {
      return manager.advanceTo(tick * TICK);
    }

    @Operation
    public long currentWatermark() {
      return manager.currentWatermark();
    }
  }

  public static class Real extends Operations {
    public Real() {
      super(new Manager());
    }
  }

  public static class Relaxed extends Operations {
    public Relaxed() {
      super(new RelaxedManager());
    }
  }

  public static class Storing extends Operations {
    public Storing() {
      super(new StoringAdvance());
    }
  }
}
