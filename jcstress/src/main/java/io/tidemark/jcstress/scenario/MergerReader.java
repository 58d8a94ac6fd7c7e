package io.tidemark.jcstress.scenario;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.tidemark.core.merge.BufferedWatermarks;
import io.tidemark.core.merge.WatermarkMerger;
import io.tidemark.jcstress.subject.Subject;
import io.tidemark.strategies.merge.TournamentMerger;
import java.util.List;
import java.util.function.Function;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Description;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZJ_Result;

/**
 * The writer takes every step that puts the target below the output or leaves none, while the
 * reader polls. The last step emits, so only a reader that truly runs alongside can see a fall.
 *
 * <p>The result: whether the reader saw a fall, whether it saw an output without the plain write
 * that came before it, and the last output.
 */
@JCStressTest
@Description("A merger's output never falls while inputs send, join, leave and go idle.")
@Outcome(id = "false, false, 6000", expect = ACCEPTABLE, desc = "The output only rose.")
@Outcome(id = "true, .*", expect = FORBIDDEN, desc = "The reader saw the output fall.")
@Outcome(id = "false, true, .*", expect = FORBIDDEN, desc = "The output overtook an earlier write.")
@State
public class MergerReader {
  private static final Function<List<String>, MergerOutput> SUBJECT = MergerOutput.subject();
  private static final List<String> INPUTS = List.of("fast", "slow");
  private static final List<String> JOINER = List.of("joiner");

  private final MergerOutput output = SUBJECT.apply(INPUTS);
  private boolean prepared;
  private volatile boolean done;

  @Actor
  public void writer() {
    WatermarkMerger<String> merger = output.merger;
    output.after(merger.handleWatermark("fast", 5000));
    output.after(merger.handleWatermark("slow", 2000)); // Emits 2000.
    output.after(merger.addBuffers(JOINER));
    output.after(merger.handleWatermark("joiner", 1000));
    output.after(merger.markIdle("slow"));
    prepared = true;
    output.after(merger.removeBuffers(JOINER)); // Emits 5000.
    output.after(merger.markActive("slow"));
    output.after(merger.clear());
    output.after(merger.markIdle("slow"));
    output.after(merger.handleWatermark("fast", 3000));
    output.after(merger.handleWatermark("fast", 6000)); // Emits 6000.
    done = true;
  }

  @Actor
  public void reader(ZZJ_Result r) {
    Readings readings = new Readings();
    boolean overtook = false;
    boolean last;
    long watermark;
    do {
      last = done;
      watermark = output.read();
      readings.add(watermark);
      overtook |= watermark >= 5000 && !prepared;
    } while (!last);
    r.r1 = readings.fell();
    r.r2 = overtook;
    r.r3 = watermark;
  }

  /** A merger, and the way in which another thread reads its output. */
  private static class MergerOutput {
    final WatermarkMerger<String> merger;

    private MergerOutput(WatermarkMerger<String> merger) {
      this.merger = merger;
    }

    /** Returns a maker of the {@link Subject} of this JVM, from the inputs' ids. */
    static Function<List<String>, MergerOutput> subject() {
      String name = Subject.name();
      return switch (name) {
        case "BufferedWatermarks" -> ids -> new MergerOutput(BufferedWatermarks.withIds(ids));
        case "TournamentMerger" -> ids -> new MergerOutput(TournamentMerger.withIds(ids));
        case "UnguardedOutput" -> Unguarded::new;
        default -> throw new IllegalArgumentException("unknown merger '" + name + "'");
      };
    }

    /** Takes what an operation returned. A real merger has already published it. */
    void after(long emitted) {}

    long read() {
      return merger.currentWatermark();
    }

    /** A control: publishes every operation's result, even one that is no step forward. */
    private static final class Unguarded extends MergerOutput {
      private volatile long output = NO_TIME;

      Unguarded(List<String> ids) {
        super(BufferedWatermarks.withIds(ids));
      }

      @Override
      void after(long emitted) {
        output = emitted;
      }

      @Override
      long read() {
        return output;
      }
    }
  }
}
