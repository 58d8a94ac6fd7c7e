package io.tidemark.simulator;

import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.block.Records;
import io.tidemark.simulator.engine.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A replay's outcome, with the indexes of the late and the dropped records. */
record Simulated(Outcome engine, List<Long> late, List<Long> dropped) {
  record Sent(int partition, long time, long arrival, long key) {}

  static WatermarkConfig bound(long millis) {
    return WatermarkConfig.defaults().withMaxLateness(ofMillis(millis)).withMinAdvance(ZERO);
  }

  static Records records(List<Sent> trace) {
    return Records.of(
        trace.size(),
        1 + trace.stream().mapToInt(Sent::partition).max().orElse(0),
        (block, i) -> {
          Sent sent = trace.get(i);
          block.add(sent.partition, sent.time, sent.arrival, sent.key, i, i);
        });
  }

  static Simulated of(List<Sent> trace, WatermarkConfig config) {
    return of(records(trace), Job.reference(config, 7));
  }

  /** The job keeps its idle timeout. */
  static Simulated of(List<Sent> trace, WatermarkConfig config, Job job) {
    return of(
        records(trace), job.withConfig(config).withIdleTimeoutMillis(job.idleTimeoutMillis()));
  }

  static Simulated of(Records records, Job job) {
    List<Long> late = new ArrayList<>();
    List<Long> dropped = new ArrayList<>();
    Observer lists =
        (block, outcome) -> {
          IntStream.range(0, block.size)
              .filter(outcome::isLate)
              .forEach(i -> late.add(block.lines[i]));
          IntStream.range(0, block.size)
              .filter(outcome::isDropped)
              .forEach(i -> dropped.add(block.lines[i]));
        };
    return new Simulated(Simulation.run(records, job, lists), late, dropped);
  }

  Outcome.WindowCounts windows() {
    return engine.windows().orElseThrow();
  }

  List<Long> heldBackMillis() {
    return engine.heldBack().stream().map(Outcome.HeldBack::millis).toList();
  }
}
