package io.tidemark.workloads.replay;

import static io.tidemark.workloads.engine.internal.EngineModel.NOBODY;

import io.tidemark.core.EventTime;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.workloads.engine.Engine.Feature;
import io.tidemark.workloads.engine.EngineSettings;
import io.tidemark.workloads.engine.internal.EngineModel;
import io.tidemark.workloads.replay.EngineOutcome.Wait;
import io.tidemark.workloads.replay.EngineOutcome.WindowCounts;
import io.tidemark.workloads.window.FixedWindows;
import io.tidemark.workloads.window.OpenWindow;
import io.tidemark.workloads.window.SessionWindows;
import io.tidemark.workloads.window.Windows;
import io.tidemark.workloads.window.internal.Placement;
import io.tidemark.workloads.window.internal.WindowStore;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One job on one engine: its driver, and the observers that make an {@link EngineOutcome}. */
final class EngineRun {
  private static final int WAITS_LISTED = 200;

  private final EngineSettings settings;
  private final EngineModel engine;
  private final @Nullable WindowStore store;
  private final Drops drops;
  private final Delays delays = new Delays();
  private final Standstills standstills;
  private final TimelineSampler timeline;
  final HoldingBack holding;
  final Driver driver;

  /** With {@code dropsSuffice}, too many fixed windows end their counting and not the run. */
  EngineRun(
      EngineSettings settings,
      WatermarkConfig config,
      boolean dropsSuffice,
      RecordListener dropped) {
    this.settings = settings;
    engine = EngineModel.of(settings, config);
    Windows windows = settings.windows();
    store = windows == null ? null : new WindowStore(windows, engine.windowRules());
    drops = new Drops(dropped);
    timeline = new TimelineSampler(engine, step -> step.placement != Placement.KEPT, List::of);
    holding = new HoldingBack(engine);
    long interval = settings.emitIntervalMillis();
    standstills = new Standstills(interval > 0 ? interval : settings.idleTimeoutMillis());
    Observer limit =
        dropsSuffice && windows instanceof FixedWindows ? step -> {} : this::refuseTooManyWindows;
    driver = new Driver(engine, store, limit, drops, delays, timeline, holding, standstills);
  }

  EngineOutcome finish() {
    holding.finish();
    return new EngineOutcome(
        settings,
        drops.wholly,
        drops.partly,
        engine.watermark(),
        engine.holder(),
        Optional.ofNullable(store).filter(s -> s.passedLimit().isEmpty()).map(this::counts),
        timeline.timeline(),
        standstills.finish());
  }

  private WindowCounts counts(WindowStore windows) {
    return new WindowCounts(
        delays.closed(),
        windows.windowsOpen(),
        windows.recordsWaiting(),
        delays.percentiles(),
        windows.soonest(WAITS_LISTED).stream().map(this::waitOf).toList());
  }

  private Wait waitOf(OpenWindow window) {
    boolean outlivesTie =
        settings.windows() instanceof SessionWindows && engine.windowRules().sessionsOutliveTies();
    long needs = engine.timeToReach(EventTime.plus(window.end(), outlivesTie ? 1 : 0));
    int partition = engine.windowRules().perPartition() ? window.partition() : engine.holder();
    long reached = partition == NOBODY ? holding.greatest() : holding.of(partition).greatest;
    return new Wait(window, needs, partition, reached);
  }

  private void refuseTooManyWindows(Step step) {
    if (store != null && store.passedLimit().isPresent()) {
      throw new TooManyWindows(
          "line "
              + step.line
              + ": "
              + settings.engine().label()
              + " would hold more than the limit of "
              + store.passedLimit().get()
              + "; "
              + remedy());
    }
  }

  private String remedy() {
    String fewer =
        settings.windows() instanceof FixedWindows fixed
            ? fixed.hop() ? "a longer --slide" : "a longer --window"
            : "a --key-column with fewer keys";
    boolean waitsForOthers =
        settings.engine().has(Feature.IDLE_TIMEOUT) && holding.partitions() > 1;
    return "choose a lower --max-lateness or "
        + fewer
        + (waitsForOthers ? ", or an --idle-timeout if a silent partition keeps them open" : "");
  }
}
