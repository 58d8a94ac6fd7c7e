package io.tidemark.jmh.merge;

import io.tidemark.jmh.internal.Pairable;
import io.tidemark.jmh.internal.SharedStreams;
import io.tidemark.jmh.internal.TimedCell;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * What one watermark costs a merger.
 *
 * <p>Every watermark is higher than all before it, so none can be dismissed as stale. In {@code
 * round-robin} order each one moves the output, in {@code random} order about one in {@code inputs}
 * does, and in {@code stalled} order none does, because input 0 never sends again. The values come
 * from a counter, so the stream moves for ever, and no subject has to be rebuilt in timed code.
 *
 * <p>A watermark can cost as little as JMH's own loop, so one invocation sends a block of them.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 150, timeUnit = TimeUnit.MILLISECONDS)
@Fork(5)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls setUp.
public class MergeBenchmark implements Pairable {
  static final int BLOCK = 256;

  @Param({"buffered", "tournament", "flink", "jet"})
  public String merger;

  @Param({"2", "16", "128", "1024", "16384"})
  public int inputs;

  @Param({"round-robin", "random", "stalled"})
  public String order;

  private MergeStream stream;
  private MergeSubject subject;
  private long next;

  /** Keeps the answers alive in a paired fork, which has no Blackhole. */
  long emitted;

  /** Builds the subject and checks it against a plain scan. */
  @Setup
  public void setUp() throws Exception {
    stream = new MergeStream(order, inputs);
    subject = MergeSubject.create(merger, inputs);
    next = stream.open(subject);
  }

  @Override
  public TimedCell enter(SharedStreams streams) throws Exception {
    setUp();
    return new TimedCell() {
      @Override
      public long lap() throws Exception {
        emitted += merge();
        return BLOCK;
      }

      @Override
      public void finish() throws Exception {
        tearDown();
      }
    };
  }

  /** Sends the next block of watermarks. */
  @Benchmark
  @OperationsPerInvocation(BLOCK)
  public long merge() throws Exception {
    MergeStream stream = this.stream;
    MergeSubject subject = this.subject;
    long first = next;
    long sum = 0;
    for (int i = 0; i < BLOCK; i++) {
      sum += subject.accept(stream.sender(first + i), first + i);
    }
    next = first + BLOCK;
    return sum;
  }

  /** Checks that the timed watermarks have left the subject in the right state. */
  @TearDown
  public void tearDown() throws Exception {
    stream.checkAt(next, subject);
  }
}
