package io.tidemark.simulator;

import static io.tidemark.simulator.engine.Engine.FLINK;
import static io.tidemark.simulator.engine.Engine.KAFKA_STREAMS;
import static io.tidemark.simulator.engine.Engine.SPARK;
import static io.tidemark.simulator.engine.Engine.TIDEMARK;

import io.tidemark.simulator.Simulated.Sent;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.simulator.engine.Job;
import io.tidemark.simulator.window.FixedWindows;
import io.tidemark.simulator.window.SessionWindows;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The engines' rules with no shortcut: it lives through every millisecond and every window. */
final class PlainJob {
  private static final long NONE = -1_000_000;

  record Window(int task, long key, long start, long end, Set<Long> records) {}

  private static final class Split {
    long greatest = NONE;
    long watermark = NONE;
    long silentSince = NONE;
    boolean heard;
    boolean idle;
  }

  final List<Window> open = new ArrayList<>();
  final List<Long> delays = new ArrayList<>();
  final List<Long> dropped = new ArrayList<>();
  long partlyDropped;

  private final Job settings;
  private final Engine engine;
  private final long bound;
  private final long minAdvance;
  private final List<Split> splits = new ArrayList<>();
  private long clock;
  private long watermark;
  private long nextSparkWatermark;

  PlainJob(List<Sent> trace, Job settings, long bound, long minAdvance) {
    this.settings = settings;
    this.bound = bound;
    this.minAdvance = minAdvance;
    engine = settings.engine();
    watermark = engine == SPARK ? 0 : NONE;
    clock = trace.get(0).arrival();
    for (int id = trace.stream().mapToInt(Sent::partition).max().orElseThrow(); id >= 0; id--) {
      Split split = new Split();
      split.silentSince = engine == TIDEMARK ? clock : NONE;
      splits.add(split);
    }
    for (int i = 0; i < trace.size(); i++) {
      while (clock < trace.get(i).arrival()) {
        clock++;
        long interval = settings.emitIntervalMillis();
        if (interval == 0 ? engine != FLINK : clock % interval == 0) {
          tick();
        }
      }
      place(trace.get(i), i);
      hear(trace.get(i));
      if (settings.emitIntervalMillis() == 0) {
        tick();
      }
      if (settings.emitIntervalMillis() == 0 && engine == SPARK) {
        tick();
      }
    }
  }

  private void hear(Sent sent) {
    Split split = splits.get(sent.partition());
    split.greatest = Math.max(split.greatest, isTooEarly(sent.time()) ? NONE : sent.time());
    split.heard = true;
    if (engine == TIDEMARK) {
      split.watermark = Math.max(split.watermark, split.idle ? watermark : NONE);
      if (sent.time() - bound > split.watermark + minAdvance) {
        split.watermark = sent.time() - bound;
      }
      split.idle = false;
      split.silentSince = clock;
    }
  }

  private void tick() {
    long timeout = settings.idleTimeoutMillis();
    for (Split split : splits) {
      if (engine == TIDEMARK) {
        split.idle = timeout > 0 && clock - split.silentSince >= timeout;
      } else if (split.heard) {
        split.watermark = split.greatest - bound;
        split.silentSince = NONE;
        split.heard = false;
        split.idle = false;
      } else if (split.silentSince == NONE) {
        split.silentSince = clock;
      } else {
        split.idle = timeout > 0 && clock - split.silentSince > timeout;
      }
    }
    long greatest = splits.stream().mapToLong(s -> s.watermark).max().orElseThrow();
    if (engine == SPARK) {
      watermark = nextSparkWatermark;
      nextSparkWatermark = Math.max(watermark, greatest);
    } else {
      long least =
          splits.stream().filter(s -> !s.idle).mapToLong(s -> s.watermark).min().orElse(greatest);
      watermark = Math.max(watermark, least);
    }
    for (Window window : List.copyOf(open)) {
      if (isClosed(window.task, window.end)) {
        open.remove(window);
        delays.add(clock - window.end);
      }
    }
  }

  private boolean isTooEarly(long time) {
    return engine == KAFKA_STREAMS && time < 0;
  }

  private long horizon(int task) {
    return engine == KAFKA_STREAMS
        ? splits.get(task).greatest - bound
        : watermark - settings.allowedLatenessMillis();
  }

  private boolean isClosed(int task, long end) {
    boolean tieIsOpen = engine == KAFKA_STREAMS && settings.windows() instanceof SessionWindows;
    return tieIsOpen ? end < horizon(task) : end <= horizon(task);
  }

  private void place(Sent sent, long index) {
    int task = engine == KAFKA_STREAMS ? sent.partition() : 0;
    List<Window> own = open.stream().filter(w -> w.task == task && w.key == sent.key()).toList();
    boolean kept =
        settings.windows() instanceof FixedWindows fixed
            ? placeInFixed(fixed, task, own, sent, index)
            : placeInSession(((SessionWindows) settings.windows()), task, own, sent, index);
    if (!kept) {
      dropped.add(index);
    }
  }

  private boolean placeInFixed(
      FixedWindows fixed, int task, List<Window> own, Sent sent, long index) {
    boolean reached = false;
    boolean missed = false;
    for (long start = sent.time() - fixed.sizeMillis() + 1; start <= sent.time(); start++) {
      long end = start + fixed.sizeMillis();
      if ((start - fixed.offsetMillis()) % fixed.slideMillis() != 0 || isTooEarly(start)) {
        continue;
      }
      if (isClosed(task, end)) {
        missed = true;
        continue;
      }
      reached = true;
      Window window = own.stream().filter(w -> w.end == end).findAny().orElse(null);
      if (window == null) {
        window = new Window(task, sent.key(), start, end, new HashSet<>());
        open.add(window);
      }
      window.records.add(index);
    }
    partlyDropped += reached && missed ? 1 : 0;
    return reached;
  }

  private boolean placeInSession(
      SessionWindows sessions, int task, List<Window> own, Sent sent, long index) {
    long ownEnd = sent.time() + sessions.gapMillis();
    List<Window> touching =
        own.stream()
            .filter(w -> w.start <= ownEnd && w.end >= sent.time() && w.end > horizon(task))
            .toList();
    long start = touching.stream().mapToLong(Window::start).reduce(sent.time(), Math::min);
    long end = touching.stream().mapToLong(Window::end).reduce(ownEnd, Math::max);
    if (isClosed(task, engine == SPARK ? ownEnd : end) || isTooEarly(sent.time())) {
      return false;
    }
    Set<Long> records = new HashSet<>(Set.of(index));
    touching.forEach(window -> records.addAll(window.records));
    open.removeAll(touching);
    open.add(new Window(task, sent.key(), start, end, records));
    return true;
  }
}
