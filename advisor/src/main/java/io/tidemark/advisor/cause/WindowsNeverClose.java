package io.tidemark.advisor.cause;

import static io.tidemark.core.EventTime.NO_TIME;
import static java.util.stream.Collectors.joining;

import io.tidemark.advisor.cause.Finding.Code;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.simulator.Outcome;
import io.tidemark.simulator.engine.Engine.Feature;
import java.util.List;
import java.util.Optional;

/** Finds the engines that closed no window, and says what their watermark would have to reach. */
final class WindowsNeverClose {
  private WindowsNeverClose() {}

  static Optional<Finding> in(List<Outcome> outcomes, List<String> partitionNames) {
    List<Outcome> stuck = outcomes.stream().filter(WindowsNeverClose::isStuck).toList();
    if (stuck.isEmpty()) {
      return Optional.empty();
    }
    Outcome first = stuck.get(0);
    if (first.job().hasStuckTask(first.heldBack().size())) {
      String message =
          "No window closed on Flink: there are more source tasks than partitions, and one that has none never sends a watermark. Run at most %s, or set an --idle-timeout."
              .formatted(Text.count(first.heldBack().size(), "source task"));
      return Optional.of(new Finding(Code.WINDOWS_NEVER_CLOSE, message, 0, null, null));
    }
    Outcome.WindowCounts counts = first.windows().orElseThrow();
    Outcome.Wait wait = counts.waiting().get(0);
    String partition =
        wait.partition() >= 0 && partitionNames.size() > 1
            ? partitionNames.get(wait.partition())
            : null;
    String who = partition == null ? "event time" : "partition " + Text.quote(partition);
    String message =
        "No window closed on %s, and %s still waiting. The watermark must pass %s, the end of the first window, and for that %s must reach %s; %s"
            .formatted(
                stuck.stream().map(each -> each.job().engine().title()).collect(joining(", ")),
                Text.count(counts.recordsWaiting(), "record")
                    + (counts.recordsWaiting() == 1 ? " is" : " are"),
                Text.instant(wait.window().end()),
                who,
                Text.instant(wait.needs()),
                obstacle(first, wait, partition != null));
    return Optional.of(new Finding(Code.WINDOWS_NEVER_CLOSE, message, 0, null, partition));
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

  private static boolean isStuck(Outcome outcome) {
    return outcome
        .windows()
        .filter(all -> all.closed() == 0 && !all.waiting().isEmpty())
        .isPresent();
  }
}
