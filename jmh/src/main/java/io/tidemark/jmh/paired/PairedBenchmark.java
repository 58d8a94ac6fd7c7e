package io.tidemark.jmh.paired;

import io.tidemark.jmh.internal.CellList;
import io.tidemark.jmh.internal.SharedStreams;
import io.tidemark.jmh.internal.TurnFigure;
import io.tidemark.jmh.internal.Turns;
import io.tidemark.jmh.internal.WarmUp;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Several cells of another benchmark in one fork, taking turns of about a millisecond.
 *
 * <p>A shared host changes speed within seconds, so of two forks in a row one may run twice as
 * fast. Cells that take turns share each swing, and it cancels in their ratio. What is left is
 * mostly how the JIT happened to compile each, so a fork gives one sample of each ratio.
 *
 * <p>The primary score, one turn of each, means nothing. Run with {@code -prof
 * io.tidemark.jmh.paired.TurnProfiler}, and on one thread, for the cost of each cell.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 1, time = 100, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Fork(value = 10, jvmArgsPrepend = "--add-modules=jdk.incubator.vector")
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, then calls setUp.
public class PairedBenchmark {
  /** The simple name of a benchmark that is {@link io.tidemark.jmh.internal.Pairable}. */
  @Param("BatchCostBenchmark")
  public String benchmark;

  /** Parameters of that benchmark, with {@code &} within a cell and {@code ;} between cells. */
  @Param("strategy=exact;strategy=flink;strategy=jet")
  public String cells;

  private List<Turns> listed;
  private List<Turns> inTurn;
  private boolean warm;

  /** Returns whether the cells of the benchmark with this simple name can be paired. */
  public static boolean takes(String benchmark) {
    return TimedCells.BENCHMARKS.stream().anyMatch(type -> type.getSimpleName().equals(benchmark));
  }

  /** Sets up and checks every cell, and runs them until they are compiled. */
  @Setup
  public void setUp() throws Exception {
    List<Map<String, String>> params = CellList.parse(cells);
    // In an order of this fork's own, so that no cell always gets the same place in memory.
    List<Integer> order = new ArrayList<>(IntStream.range(0, params.size()).boxed().toList());
    Collections.shuffle(order);
    SharedStreams streams = new SharedStreams();
    Turns[] turns = new Turns[params.size()];
    inTurn = new ArrayList<>();
    for (int cell : order) {
      turns[cell] = new Turns(TimedCells.named(benchmark, params.get(cell), params, streams));
      inTurn.add(turns[cell]);
    }
    listed = List.of(turns);
    warm = WarmUp.ofThisJvm().untilCompiled(inTurn);
    inTurn.forEach(each -> each.timed().settle());
  }

  /** Starts an iteration. */
  @Setup(Level.Iteration)
  public void reset() {
    listed.forEach(Turns::reset);
  }

  /** Gives every cell one turn, in an order that lets none always follow the same one. */
  @Benchmark
  public void takeTurns() throws Exception {
    Collections.shuffle(inTurn);
    for (Turns turns : inTurn) {
      turns.take();
    }
  }

  /** Hands the iteration's figures to the profiler. */
  @TearDown(Level.Iteration)
  public void publish() {
    List<Map<TurnFigure, Double>> figures = listed.stream().map(Turns::figures).toList();
    if (!warm) {
      figures.forEach(cell -> cell.put(TurnFigure.COLD, 1.0));
    }
    TurnProfiler.publish(figures);
  }

  /** Checks the state that the timed laps have left. */
  @TearDown
  public void tearDown() throws Exception {
    for (Turns turns : listed) {
      turns.timed().finish();
    }
  }
}
