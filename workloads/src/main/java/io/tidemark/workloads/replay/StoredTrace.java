package io.tidemark.workloads.replay;

import io.tidemark.core.WatermarkConfig;
import io.tidemark.workloads.engine.EngineSettings;
import io.tidemark.workloads.engine.internal.EngineModel;
import io.tidemark.workloads.window.internal.WindowStore;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongPredicate;

/**
 * A trace that is read once and then tried under many settings, each with a minAdvance of 0. It is
 * kept in a temporary file, which {@link #close} removes. An instance is for one thread at a time.
 */
public final class StoredTrace implements Closeable {
  /** Takes records. Either time may be {@code NO_TIME}. */
  public interface Sink {
    /** Takes the next record. Its partition counts from 0. */
    void accept(int partition, long time, long arrival, long key, long line) throws IOException;
  }

  /** Hears of each record as it meets an engine. */
  public interface HorizonListener {
    /** Windows that end by {@code horizon} have closed. Any of the times may be {@code NO_TIME}. */
    void accept(int partition, long key, long time, long horizon, long clock) throws IOException;
  }

  private final RecordOrder order;
  private final Spool spool;
  private final KeySample sample = new KeySample();
  private final Step added = new Step();

  /** Starts an empty trace, which engines will get in this order. */
  public StoredTrace(RecordOrder order) {
    this.order = order;
    spool = new Spool(order, /* readByPartition= */ false);
  }

  /** Says that there are at least this many partitions, although some may never send. */
  public void expectPartitions(int count) {
    spool.expect(count);
  }

  /** Takes the next record. Records share windows if they share the key. */
  public void add(int partition, long time, long arrival, long key, long line) throws IOException {
    added.partition = partition;
    added.time = time;
    added.arrival = arrival;
    added.key = key;
    added.line = line;
    spool.add(added);
    sample.add(key);
  }

  /** Returns the number of partitions. */
  public int partitions() {
    return spool.partitions();
  }

  /** Returns an empty trace with the same order and partitions. */
  public StoredTrace emptyCopy() {
    StoredTrace copy = new StoredTrace(order);
    copy.expectPartitions(partitions());
    return copy;
  }

  /** Hands over the records in the order in which they were added. */
  public void play(Sink sink) throws IOException {
    spool.play(RecordOrder.FILE, s -> sink.accept(s.partition, s.time, s.arrival, s.key, s.line));
  }

  /** Runs the job's watermark alone, with a bound of 0. */
  public void horizons(EngineSettings job, HorizonListener listener) throws IOException {
    Driver driver = new Driver(EngineModel.of(job, config(0)), null);
    driver.expect(partitions());
    spool.play(
        step -> {
          driver.add(step);
          listener.accept(step.partition, step.key, step.time, step.horizon, step.clock);
        });
  }

  /** Runs the job as {@code replay} does. Empty if it holds more sessions open than the limit. */
  public Optional<EngineOutcome> run(EngineSettings job, long boundMillis, RecordListener dropped)
      throws IOException {
    EngineRun run = new EngineRun(job, config(boundMillis), /* dropsSuffice= */ true, dropped);
    run.driver.expect(partitions());
    try {
      spool.play(run.driver::add);
    } catch (TooManyWindows e) {
      return Optional.empty();
    }
    return Optional.of(run.finish());
  }

  /**
   * Runs a job that has windows, and follows only those of {@link #sampledKeys}. All records move
   * the watermark. Empty if no window closed, or more were open than the limit.
   */
  public Optional<ResultDelay> delay(EngineSettings job, long boundMillis) throws IOException {
    EngineModel engine = EngineModel.of(job, config(boundMillis));
    WindowStore store =
        new WindowStore(Objects.requireNonNull(job.windows()), engine.windowRules(), sampledKeys());
    Delays delays = new Delays();
    Driver driver = new Driver(engine, store, delays);
    driver.expect(partitions());
    spool.play(
        step -> {
          if (store.passedLimit().isEmpty()) {
            driver.add(step);
          }
        });
    return store.passedLimit().isPresent()
        ? Optional.empty()
        : ResultDelay.of(delays.closed(), delays.percentiles());
  }

  /** Returns whether {@link #sampledKeys} leaves any out: past 500,000 records and 64 keys. */
  public boolean isSampled() {
    return sample.greatestRank() < Long.MAX_VALUE;
  }

  /** Returns the keys that stand for all, chosen by their hash. */
  public LongPredicate sampledKeys() {
    long greatest = sample.greatestRank();
    return key -> KeySample.rank(key) <= greatest;
  }

  /** Returns the settings under which it runs Tidemark with this bound. */
  public static WatermarkConfig config(long boundMillis) {
    return WatermarkConfig.defaults()
        .withMaxLateness(Duration.ofMillis(boundMillis))
        .withMinAdvance(Duration.ZERO)
        .withoutMaxFutureSkew();
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }
}
