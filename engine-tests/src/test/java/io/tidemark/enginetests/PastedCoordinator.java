package io.tidemark.enginetests;

import io.tidemark.core.EventTime;
import io.tidemark.core.partition.Coordinator;
import io.tidemark.core.partition.CoordinatorBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;

/** Tidemark's snippet on a coordinator, whose sink counts in tumbling or hopping windows. */
record PastedCoordinator(Path folder) implements PastedJob {
  @Override
  public String engine() {
    return "tidemark";
  }

  @Override
  public String key() {
    return "tidemark";
  }

  @Override
  public String setting(long bound) {
    return "withMaxLateness(Duration.ofMillis(" + bound + "))";
  }

  @Override
  @SuppressWarnings("unchecked")
  public void run(String snippet, AdviceTrial trial, WindowCounts counts) throws Exception {
    List<Object> made =
        new PastedJava(snippet, "", "java.util.List.of(builder, eventTime, windowEnds)", folder)
            .run();
    var builder = (CoordinatorBuilder<Map<String, ?>>) made.get(0);
    var eventTime = (ToLongFunction<Map<String, ?>>) made.get(1);
    var windowEnds = (LongFunction<LongStream>) made.get(2);
    AtomicLong merged = new AtomicLong(EventTime.NO_TIME);
    AtomicLong clock = new AtomicLong(trial.trace().firstClock());
    AtomicReference<String> key = new AtomicReference<>();
    builder.clock(clock::get).onWatermark(merged::set);
    try (Coordinator<Map<String, ?>> coordinator =
        builder.start(
            (partition, row) -> {
              long time = eventTime.applyAsLong(row);
              if (time != EventTime.NO_TIME) {
                counts.add(
                    key.get(), windowEnds.apply(time).filter(end -> end > merged.get()).count());
              }
            })) {
      for (TraceEvent event : trial.trace().events()) {
        key.set(event.key());
        submit(event, trial.layout(), clock, coordinator);
      }
    }
  }

  /** Lets partitions go idle before the record, and waits for all that it causes. */
  static void submit(
      TraceEvent event, Layout layout, AtomicLong clock, Coordinator<Map<String, ?>> coordinator)
      throws InterruptedException {
    clock.set(event.arrival());
    coordinator.awaitDelivered();
    coordinator.submit(layout.fields(event));
    coordinator.awaitDelivered();
  }
}
