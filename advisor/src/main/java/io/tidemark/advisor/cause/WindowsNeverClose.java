package io.tidemark.advisor.cause;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.advisor.cause.Finding.Code;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.simulator.Outcome;
import io.tidemark.simulator.engine.Engine.Feature;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds the engines that closed no window, and says what their watermark would have to reach. */
final class WindowsNeverClose {
  private WindowsNeverClose() {}

  static Optional<Finding> in(List<Outcome> outcomes, List<String> partitionNames) {
    List<Outcome> stuck =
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
    Outcome first = stuck.get(0);
    if (first.job().hasStuckTask(first.heldBack().size())) {
      return Optional.of(
          Finding.of(
              Code.WINDOWS_NEVER_CLOSE,
              "No window closed on Flink: there are more source tasks than partitions, and one that has none never sends a watermark. Run at most %s, or set an --idle-timeout."
                  .formatted(Text.count(first.heldBack().size(), "source task"))));
    }
    Outcome.WindowCounts counts = first.windows().orElseThrow();
    Outcome.Wait wait = counts.waiting().get(0);
    String partition =
        wait.partition() >= 0 && partitionNames.size() > 1
            ? partitionNames.get(wait.partition())
            : null;
    String who = partition == null ? "event time" : "partition " + Text.quote(partition);
    return Optional.of(
        new Finding(
            Code.WINDOWS_NEVER_CLOSE,
            "No window closed on %s, and %s still waiting. The watermark must pass %s, the end of the first window, and for that %s must reach %s; %s"
                .formatted(
                    stuck.stream()
                        .map(outcome -> outcome.job().engine().title())
                        .collect(Collectors.joining(", ")),
                    Text.count(counts.recordsWaiting(), "record")
                        + (counts.recordsWaiting() == 1 ? " is" : " are"),
                    Text.instant(wait.window().end()),
                    who,
                    Text.instant(wait.needs()),
                    obstacle(first, wait, partition != null)),
            0,
            null,
            partition));
  }

  /** What stands in the way, and the remedy. */
  private static String obstacle(Outcome outcome, Outcome.Wait wait, boolean forPartition) {
    boolean reached = wait.reached() != NO_TIME && wait.reached() >= wait.needs();
    String state =
        reached
            ? "it has, but the trace ends before the next tick"
            : wait.reached() == NO_TIME
                ? "it has sent no time"
                : "it stops " + Durations.rough((double) wait.needs() - wait.reached()) + " short";
    boolean idles = forPartition && outcome.job().engine().has(Feature.IDLE_TIMEOUT);
    return state
        + ". Only later records move a watermark, not the wall clock. Use a longer trace, a shorter window or a lower bound"
        + (idles ? ", or an --idle-timeout if that partition is silent." : ".");
  }
}
