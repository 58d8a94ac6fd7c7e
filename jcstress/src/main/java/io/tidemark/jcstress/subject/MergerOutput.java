package io.tidemark.jcstress.subject;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.merge.BufferedWatermarks;
import io.tidemark.core.merge.WatermarkMerger;
import io.tidemark.strategies.merge.TournamentMerger;
import java.util.List;
import java.util.function.Function;

/** A merger, and the way in which another thread reads its output. */
public class MergerOutput {
  public static final String BUFFERED = "BufferedWatermarks";
  public static final String TOURNAMENT = "TournamentMerger";
  public static final String UNGUARDED = "UnguardedOutput";

  public final WatermarkMerger<String> merger;

  private MergerOutput(WatermarkMerger<String> merger) {
    this.merger = merger;
  }

  /** Returns a maker of the {@link Subject} of this JVM, from the inputs' ids. */
  public static Function<List<String>, MergerOutput> subject() {
    String name = Subject.name();
    return switch (name) {
      case BUFFERED -> ids -> new MergerOutput(BufferedWatermarks.withIds(ids));
      case TOURNAMENT -> ids -> new MergerOutput(TournamentMerger.withIds(ids));
      case UNGUARDED -> Unguarded::new;
      default -> throw new IllegalArgumentException("unknown merger '" + name + "'");
    };
  }

  /** Takes what an operation returned. A real merger has already published it. */
  public void after(long emitted) {}

  public long read() {
    return merger.currentWatermark();
  }

  /** A control: publishes every operation's result, even one that is no step forward. */
  private static final class Unguarded extends MergerOutput {
    private volatile long output = NO_TIME;

    Unguarded(List<String> ids) {
      super(BufferedWatermarks.withIds(ids));
    }

    @Override
    public void after(long emitted) {
      output = emitted;
    }

    @Override
    public long read() {
      return output;
    }
  }
}
