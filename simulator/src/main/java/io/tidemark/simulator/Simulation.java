package io.tidemark.simulator;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.EventTime;
import io.tidemark.core.block.Block;
import io.tidemark.core.block.Records;
import io.tidemark.core.block.SpillFile;
import io.tidemark.core.block.Spool;
import io.tidemark.simulator.Outcome.Wait;
import io.tidemark.simulator.Outcome.WindowCounts;
import io.tidemark.simulator.Timeline.Event;
import io.tidemark.simulator.Timeline.Moment;
import io.tidemark.simulator.engine.Engine.Feature;
import io.tidemark.simulator.engine.EngineModel;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.window.OpenWindow;
import io.tidemark.simulator.window.Placement;
import io.tidemark.simulator.window.SessionWindows;
import io.tidemark.simulator.window.WindowRules;
import io.tidemark.simulator.window.WindowStore;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Replays records through one job as they arrived: what its windows drop, and how long their
 * results wait. {@link Prediction} adds the worst of its deployments, and catching up. Memory
 * follows the open windows. Safe for any number of threads.
 *
 * <pre>{@code
 * Job job = Job.of(Engine.FLINK, FixedWindows.tumbling(60_000)).withBoundMillis(5_000);
 * long dropped = Simulation.run(trace, job).dropped();
 * }</pre>
 */
public final class Simulation {
  /*
   * A record first moves the clock, and the engine's timers up to that reading fire. The record
   * then meets the windows as they stand, and only after that moves the watermark. Windows close
   * after each timer and each record.
   *
   * In a busy stream most records move neither the clock nor their partition's greatest time. Runs
   * of these quiet records only meet the windows.
   */

  private static final int WAITS_LISTED = 200;

  private final Job job;
  private final EngineModel engine;
  private final @Nullable WindowStore windows;
  private final @Nullable FutureRecords future;
  private final ReplayClock clock = new ReplayClock();
  private final Distribution delays = new Distribution();
  private final Distribution settledDelays = new Distribution();
  private final WindowStore.Closing closing = this::countClosed;
  private final HoldingBack holding;

  private final Thinned<Event> events = new Thinned<>();
  private final Thinned<Event> lost = new Thinned<>();
  private final Thinned<Event> watermarks = new Thinned<>();
  private final long[] greatest;
  private long now = NO_TIME;
  private long firstClosing = NO_TIME;
  private long index;
  private long dropped;
  private long partlyDropped;

  private Simulation(
      Records records, Job job, EngineModel engine, LongPredicate keys, SpillFile file) {
    this.job = job;
    this.engine = engine;
    job.requireModelled(records.hasSeveralInputs());
    windows =
        job.windows() == null ? null : new WindowStore(job.windows(), job.windowRules(), keys);
    boolean guarded =
        job.engine().has(Feature.FUTURE_GUARD) && job.config().maxFutureSkew().isPresent();
    future = guarded ? new FutureRecords(Spool.split(records, file), job) : null;
    holding = new HoldingBack(engine, records.partitions());
    greatest = new long[records.partitions()];
    Arrays.fill(greatest, NO_TIME);
  }

  /**
   * Runs the job through all the records. Nothing is flushed at their end.
   *
   * @throws IllegalArgumentException if the job is not {@linkplain Job#isModelled modelled}
   * @throws TooManySessions if the open sessions grow past their limit
   */
  public static Outcome run(Records records, Job job, Observer... observers) {
    return run(records, job, key -> true, observers);
  }

  /** The same with windows for only some keys, which is quicker. All records move the watermark. */
  public static Outcome run(Records records, Job job, LongPredicate keys, Observer... observers) {
    Job fitted = job.withIntervalFor(records);
    return run(records, fitted, EngineModel.of(fitted, records.inputs()), keys, observers);
  }

  /** The same with a new model of the caller's in place of the job's engine. */
  public static Outcome run(
      Records records, Job job, EngineModel engine, LongPredicate keys, Observer... observers) {
    try (SpillFile file = new SpillFile()) {
      Simulation simulation = new Simulation(records, job, engine, keys, file);
      BlockOutcome outcome = new BlockOutcome((int) Math.min(Block.CAPACITY, records.size()));
      for (Block block : records) {
        simulation.take(block, outcome);
        for (Observer observer : observers) {
          observer.observe(block, outcome);
        }
      }
      return simulation.finish();
    }
  }

  private void take(Block block, BlockOutcome outcome) {
    outcome.clear();
    for (int i = 0; i < block.size; ) {
      // A record that the timeline wants is taken alone.
      long unwanted = Math.min(events.unwanted(), watermarks.unwanted());
      int end = endOfQuiet(block, i, (int) Math.min(block.size, i + unwanted));
      if (end > i) {
        takeQuiet(block, i, end, outcome);
        i = end;
      }
      if (i < block.size) {
        takeOne(block, i++, outcome);
      }
    }
  }

  private int endOfQuiet(Block block, int from, int to) {
    long lastArrival = clock.lastArrival();
    int i = from;
    for (; i < to; i++) {
      long time = block.times[i];
      int partition = block.partition(i);
      if (time > greatest[partition]
          || time == NO_TIME
          || block.arrivals[i] > lastArrival
          || !engine.isSettled(partition)) {
        break;
      }
    }
    return i;
  }

  private void fillQuiet(Block block, int from, int to, BlockOutcome outcome) {
    int partition = -1;
    long horizon = NO_TIME;
    long lateBelow = NO_TIME;
    for (int i = from; i < to; i++) {
      if (block.partition(i) != partition) {
        partition = block.partition(i);
        horizon = engine.horizon(partition);
        lateBelow = engine.lateBelow(partition);
      }
      outcome.times[i] = block.times[i];
      outcome.clocks[i] = now;
      outcome.horizons[i] = horizon;
      outcome.lateBelow[i] = lateBelow;
    }
  }

  private void takeQuiet(Block block, int from, int to, BlockOutcome outcome) {
    fillQuiet(block, from, to, outcome);
    for (int i = skipKept(block, from, to, outcome);
        i < to;
        i = skipKept(block, i + 1, to, outcome)) {
      place(block, i, outcome);
      noteIfLost(block, i, index + i - from, outcome);
    }
    events.skip(to - from);
    watermarks.skip(to - from);
    index += to - from;
    holding.afterQuietRecords(to - from, now);
  }

  /** Takes the records that are plainly kept, and returns the index of the first other one. */
  private int skipKept(Block block, int from, int to, BlockOutcome outcome) {
    int i = from;
    if (windows != null) {
      return job.skips(Block.NULL_KEY) ? i : windows.placeKept(block, i, to);
    }
    // No engine drops a record that is more than a millisecond past its watermark.
    while (i < to && outcome.times[i] - 1 > outcome.lateBelow[i]) {
      i++;
    }
    return i;
  }

  private void takeOne(Block block, int i, BlockOutcome outcome) {
    int partition = block.partition(i);
    long given = block.times[i];
    long time = future != null && future.isFuture(partition, given) ? NO_TIME : given;
    moveClock(partition, given, block.arrivals[i]);
    outcome.times[i] = time;
    outcome.horizons[i] = engine.horizon(partition);
    place(block, i, outcome);
    long accepted = job.skips(block.keys[i]) ? NO_TIME : time;
    engine.accept(partition, accepted, now);
    // The future guard must be asked of every record, so under it none is quiet.
    greatest[partition] = future == null ? Math.max(greatest[partition], accepted) : NO_TIME;
    closeWindows(partition);
    holding.afterRecord(partition, time, now);
    outcome.clocks[i] = now;
    outcome.lateBelow[i] = engine.lateBelow(partition);
    noteIfLost(block, i, index, outcome);
    if (given != NO_TIME && events.wantsNext()) {
      events.add(event(index, given));
    }
    if (watermarks.wantsNext()) {
      watermarks.add(event(index, engine.watermark()));
    }
    index++;
  }

  private void moveClock(int partition, long time, long arrival) {
    boolean wasByArrival = clock.goesByArrival();
    clock.see(time, arrival);
    long reading = clock.getAsLong();
    // The switch from event time to arrival time is no movement, but a new start.
    if (reading != NO_TIME && (now == NO_TIME || clock.goesByArrival() != wasByArrival)) {
      now = reading;
      engine.startClock(now);
      closeWindows(partition);
    }
    for (long due; (due = engine.nextTimer()) <= reading && due != EngineModel.NEVER; ) {
      waitUntil(due, partition);
      engine.fireTimer();
      closeWindows(partition);
      holding.afterTimer(now);
    }
    waitUntil(reading, partition);
  }

  private void waitUntil(long reading, int partition) {
    holding.pass(Disorder.difference(reading, now), partition, clock.goesByArrival());
    now = reading;
  }

  private void place(Block block, int i, BlockOutcome outcome) {
    long time = outcome.times[i];
    int partition = block.partition(i);
    Placement placement;
    if (time == NO_TIME) {
      placement = Placement.KEPT;
    } else if (windows == null) {
      boolean drops = job.drops() && job.droppedFrom(time) <= outcome.horizons[i];
      placement = drops ? Placement.DROPPED : Placement.KEPT;
    } else {
      placement =
          job.skips(block.keys[i])
              ? Placement.DROPPED
              : windows.place(partition, block.keys[i], time);
      // Past their limit, fixed windows still know what they drop.
      if (job.windows() instanceof SessionWindows && windows.passedLimit()) {
        throw tooManySessions(block.lines[i]);
      }
    }
    dropped += placement == Placement.DROPPED ? 1 : 0;
    partlyDropped += placement == Placement.PARTLY_DROPPED ? 1 : 0;
    outcome.dropped[i] = placement == Placement.DROPPED;
    outcome.lost[i] = placement != Placement.KEPT;
  }

  private TooManySessions tooManySessions(long line) {
    boolean waits = job.engine().has(Feature.IDLE_TIMEOUT) && greatest.length > 1;
    String idle = waits ? ", or an --idle-timeout if a silent partition keeps them open" : "";
    return new TooManySessions(
        "line %d: %s would hold more than the limit of %d open sessions; choose a lower --max-lateness or a --key-column with fewer keys%s"
            .formatted(line, job.engine().label(), WindowStore.MOST_SESSIONS, idle));
  }

  private void closeWindows(int partition) {
    if (windows != null) {
      windows.closeThrough(partition, engine.horizon(partition), closing);
    }
  }

  private void countClosed(long end, long count) {
    firstClosing = firstClosing == NO_TIME ? now : firstClosing;
    delays.add(Disorder.difference(now, end), count);
    if (now != firstClosing) {
      settledDelays.add(Disorder.difference(now, end), count);
    }
  }

  private void noteIfLost(Block block, int i, long at, BlockOutcome outcome) {
    if ((job.drops() ? outcome.isLost(i) : outcome.isLate(i)) && lost.wantsNext()) {
      lost.add(event(at, block.times[i]));
    }
  }

  private Event event(long at, long time) {
    return new Event(new Moment(at, now, clock.newest()), time);
  }

  private Outcome finish() {
    if (windows != null) {
      windows.finish();
    }
    return new Outcome(
        job,
        dropped,
        partlyDropped,
        engine.watermark(),
        engine.holder(),
        holding.finish(),
        Optional.ofNullable(windows).filter(w -> !w.passedLimit()).map(this::counts),
        new Timeline(
            events.items(), lost.items(), watermarks.itemsAnd(event(index, engine.watermark()))));
  }

  private WindowCounts counts(WindowStore store) {
    Distribution overdue = new Distribution();
    store
        .open()
        .filter(window -> window.end() < now)
        .forEach(window -> overdue.add(Disorder.difference(now, window.end()), window.keys()));
    return new WindowCounts(
        delays.total(),
        store.windowsOpen(),
        store.recordsWaiting(),
        store.mostRecordsWaiting(),
        delays.sum() / (double) delays.total(),
        (delays.sum() + overdue.sum()) / (double) (delays.total() + overdue.total()),
        delays.percentiles(),
        (settledDelays.total() > 0 ? settledDelays : delays).percentiles(),
        store.soonest(WAITS_LISTED).stream().map(this::waitOf).toList());
  }

  private Wait waitOf(OpenWindow window) {
    WindowRules rules = job.windowRules();
    boolean outlivesTie = job.windows() instanceof SessionWindows && rules.sessionsOutliveTies();
    long needs = engine.timeToReach(EventTime.plus(window.end(), outlivesTie ? 1 : 0));
    int partition = rules.perPartition() ? window.partition() : engine.holder();
    return new Wait(window, needs, partition, holding.greatestTime(partition));
  }
}
