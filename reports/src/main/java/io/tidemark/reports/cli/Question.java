package io.tidemark.reports.cli;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.reports.trace.AdviceReport;
import io.tidemark.reports.trace.Fit;
import io.tidemark.reports.trace.Remedy;
import io.tidemark.reports.trace.TraceSource;
import io.tidemark.workloads.advise.Advice;
import io.tidemark.workloads.advise.Advice.Bound;
import io.tidemark.workloads.advise.Advisor;
import io.tidemark.workloads.advise.EngineAdvice;
import io.tidemark.workloads.advise.EngineAdvisor;
import io.tidemark.workloads.diagnose.Suspects;
import io.tidemark.workloads.engine.EngineSettings;
import io.tidemark.workloads.replay.RecordListener;
import io.tidemark.workloads.replay.StoredTrace;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What advise was asked. Without a job it counts late records.
 *
 * @param dropped hears of the records that the answer's setting drops
 */
record Question(
    BigDecimal maxLate,
    @Nullable EngineSettings job,
    @Nullable Duration today,
    @Nullable RecordListener dropped) {
  private static final RecordListener UNLISTED = (line, time) -> {};

  /** Suspect rows, or missing ticks, decide the bound if they change it by this factor. */
  private static final double DECISIVE = 1.25;

  AdviceReport answer(TraceSource source, Advisor late, StoredTrace trace) throws IOException {
    Advice advice = late.advise(maxLate);
    Optional<Suspects> suspects =
        source.diagnosis().suspects().filter(s -> s.count() < advice.records() - advice.untimed());
    Fit fit;
    Optional<Remedy> remedy = Optional.empty();
    try (EngineAdvisor lost = engineAdvisor(trace)) {
      if (suspects.isPresent()) {
        remedy =
            without(
                suspects.get(),
                trace,
                leastBound(advice, lost),
                !source.hasArrivals() && clockStands(lost));
      }
      fit = fit(advice, late, lost, /* inFull= */ remedy.isEmpty());
    }
    if (remedy.isEmpty()) {
      remedy = usable(fit, advice, late, trace).map(f -> new Remedy(Optional.empty(), advice, f));
      listDrops(remedy.map(Remedy::fit).orElse(fit), trace);
    }
    Fit judged = Remedy.guardedFit(remedy).orElse(fit);
    return new AdviceReport(source.after(judged.outcomes()), maxLate, advice, fit, remedy);
  }

  /**
   * The advice for the other records, if the suspects decide the bound. They also do if their times
   * stop the clock: no tick then comes to show the loss, and any bound seems to do.
   */
  private Optional<Remedy> without(
      Suspects suspects, StoredTrace trace, long boundWithThem, boolean stoodWithThem)
      throws IOException {
    if (boundWithThem == 0 && !stoodWithThem) {
      return Optional.empty();
    }
    try (Advisor late = new Advisor();
        StoredTrace sound = trace.emptyCopy()) {
      trace.play(
          (partition, time, arrival, key, line) -> {
            long kept = suspects.test(partition, time, arrival, line) ? NO_TIME : time;
            late.add(partition, kept);
            sound.add(partition, kept, arrival, key, line);
          });
      Advice advice = late.advise(maxLate);
      Fit fit;
      try (EngineAdvisor lost = engineAdvisor(sound)) {
        boolean raised = (double) boundWithThem > DECISIVE * (double) leastBound(advice, lost);
        if (!raised && (!stoodWithThem || clockStands(lost))) {
          return Optional.empty();
        }
        fit = fit(advice, late, lost, /* inFull= */ true);
      }
      Fit answer = usable(fit, advice, late, sound).orElse(fit);
      listDrops(answer, sound);
      return Optional.of(new Remedy(Optional.of(suspects), advice, answer));
    }
  }

  private void listDrops(Fit answer, StoredTrace trace) throws IOException {
    if (dropped != null) {
      trace.run(answer.engine().orElseThrow().job(), answer.bound().maxLatenessMillis(), dropped);
    }
  }

  /**
   * The fit for another job, where this one's is no use: without ticks if the clock stands, or with
   * an idle timeout if a silent partition stalls it.
   */
  private Optional<Fit> usable(Fit fit, Advice advice, Advisor late, StoredTrace trace)
      throws IOException {
    EngineSettings tickless = fit.engine().flatMap(EngineAdvice::tickless).orElse(null);
    if (tickless != null) {
      try (EngineAdvisor lost = new EngineAdvisor(trace, tickless, maxLate)) {
        if ((double) leastBound(advice, lost)
            > DECISIVE * (double) fit.bound().maxLatenessMillis()) {
          return Optional.of(fit(advice, late, lost, /* inFull= */ true));
        }
      }
    }
    EngineSettings idling = fit.engine().flatMap(EngineAdvice::unstalled).orElse(null);
    if (idling == null) {
      return Optional.empty();
    }
    try (EngineAdvisor lost = new EngineAdvisor(trace, idling, maxLate)) {
      return Optional.of(fit(advice, late, lost, /* inFull= */ true));
    }
  }

  private @Nullable EngineAdvisor engineAdvisor(StoredTrace trace) throws IOException {
    return job == null ? null : new EngineAdvisor(trace, job, maxLate);
  }

  private static boolean clockStands(@Nullable EngineAdvisor lost) throws IOException {
    return lost != null && lost.adviseBriefly(UNLISTED).clockStands();
  }

  private static long leastBound(Advice advice, @Nullable EngineAdvisor lost) {
    return lost == null
        ? advice.bound().maxLatenessMillis()
        : lost.leastBound().orElse(Long.MAX_VALUE);
  }

  private Fit fit(Advice advice, Advisor late, @Nullable EngineAdvisor lost, boolean inFull)
      throws IOException {
    Optional<Bound> inUse =
        today == null ? Optional.empty() : Optional.of(bound(late, today.toMillis()));
    if (lost == null) {
      return new Fit(advice.bound(), late.trust(maxLate), inUse, Optional.empty());
    }
    long[] alsoTried = Stream.ofNullable(today).mapToLong(Duration::toMillis).toArray();
    EngineAdvice engine = inFull ? lost.advise(UNLISTED, alsoTried) : lost.adviseBriefly(UNLISTED);
    return new Fit(
        bound(late, engine.advised().maxLatenessMillis()),
        engine.trust(),
        inUse,
        Optional.of(engine));
  }

  private static Bound bound(Advisor late, long millis) throws IOException {
    return new Bound(millis, late.lateAt(millis));
  }
}
