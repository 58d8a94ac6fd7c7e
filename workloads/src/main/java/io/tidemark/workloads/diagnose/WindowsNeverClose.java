package io.tidemark.workloads.diagnose;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.workloads.diagnose.Cause.Code;
import io.tidemark.workloads.engine.Engine.Feature;
import io.tidemark.workloads.replay.EngineOutcome;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds the engines that closed no window, and says what their watermark would have to reach. */
final class WindowsNeverClose {
  private WindowsNeverClose() {}

  static Optional<Cause> in(List<EngineOutcome> outcomes, List<String> partitionNames) {
    List<EngineOutcome> stuck =
        outcomes.stream()
            .filter(
                outcome ->
                    outcome
                        .windows()
                        .filter(counts -> counts.closed() == 0 && !counts.waiting().isEmpty())
                        .isPresent())
            .toList();
    if (stuck.isEmpty()) {
      return Optional.empty();
    }
    EngineOutcome first = stuck.get(0);
    EngineOutcome.WindowCounts counts = first.windows().orElseThrow();
    EngineOutcome.Wait wait = counts.waiting().get(0);
    String partition =
        wait.partition() >= 0 && partitionNames.size() > 1
            ? partitionNames.get(wait.partition())
            : null;
    String who = partition == null ? "event time" : "partition " + Words.names(List.of(partition));
    String state =
        wait.reached() == NO_TIME
            ? "it has sent no time"
            : wait.reached() >= wait.needs()
                ? "it has, but the trace ends before the next tick"
                : "it stops " + Words.span(wait.needs() - wait.reached()) + " short";
    boolean idles = partition != null && first.settings().engine().has(Feature.IDLE_TIMEOUT);
    return Optional.of(
        new Cause(
            Code.WINDOWS_NEVER_CLOSE,
            "No window closed on %s, and %s still waiting. The watermark must pass %s, the end of the first window, and for that %s must reach %s; %s. Only later records move a watermark, not the wall clock. Use a longer trace, a shorter window or a lower bound%s."
                .formatted(
                    stuck.stream()
                        .map(outcome -> outcome.settings().engine().title())
                        .collect(Collectors.joining(", ")),
                    Words.count(counts.recordsWaiting(), "record")
                        + (counts.recordsWaiting() == 1 ? " is" : " are"),
                    Words.instant(wait.window().end()),
                    who,
                    Words.instant(wait.needs()),
                    state,
                    idles ? ", or an --idle-timeout if that partition is silent" : ""),
            0,
            null,
            partition));
  }
}
