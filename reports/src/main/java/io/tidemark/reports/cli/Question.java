package io.tidemark.reports.cli;

import io.tidemark.reports.trace.AdviceReport;
import io.tidemark.reports.trace.Fit;
import io.tidemark.reports.trace.TraceSource;
import io.tidemark.workloads.advise.Advice;
import io.tidemark.workloads.advise.Advice.Bound;
import io.tidemark.workloads.advise.Advisor;
import io.tidemark.workloads.advise.EngineAdvice;
import io.tidemark.workloads.advise.EngineAdvisor;
import io.tidemark.workloads.engine.EngineSettings;
import io.tidemark.workloads.replay.RecordListener;
import io.tidemark.workloads.replay.StoredTrace;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What advise was asked. Without a job it counts late records. */
record Question(BigDecimal maxLate, @Nullable EngineSettings job, @Nullable Duration today) {

  AdviceReport answer(TraceSource source, Advisor late, StoredTrace trace, RecordListener dropped)
      throws IOException {
    Advice advice = late.advise(maxLate);
    try (EngineAdvisor lost = engineAdvisor(trace)) {
      return new AdviceReport(
          source,
          maxLate,
          advice,
          fit(advice, late, lost == null ? null : lost.advise(dropped, alsoTried())));
    }
  }

  private @Nullable EngineAdvisor engineAdvisor(StoredTrace trace) throws IOException {
    return job == null ? null : new EngineAdvisor(trace, job, maxLate);
  }

  private long[] alsoTried() {
    return Stream.ofNullable(today).mapToLong(Duration::toMillis).toArray();
  }

  private Fit fit(Advice advice, Advisor late, @Nullable EngineAdvice engine) throws IOException {
    Optional<Bound> inUse =
        today == null ? Optional.empty() : Optional.of(bound(late, today.toMillis()));
    return engine == null
        ? new Fit(advice.bound(), late.trust(maxLate), inUse, Optional.empty())
        : new Fit(
            bound(late, engine.advised().maxLatenessMillis()),
            engine.trust(),
            inUse,
            Optional.of(engine));
  }

  private static Bound bound(Advisor late, long millis) throws IOException {
    return new Bound(millis, late.lateAt(millis));
  }
}
