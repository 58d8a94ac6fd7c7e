package io.tidemark.workloads.advise;

import io.tidemark.workloads.advise.EngineAdvice.Choice;
import io.tidemark.workloads.advise.EngineAdvice.IdleChoice;
import io.tidemark.workloads.engine.Engine.Feature;
import io.tidemark.workloads.engine.EngineSettings;
import io.tidemark.workloads.replay.StoredTrace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Weighs idle timeouts that are shorter than the longest silence, each at its own least bound. */
record IdleSearch(StoredTrace trace, EngineSettings job, Target target, long advisedBound) {
  private static final long SHORTEST_SILENCE_MILLIS = 10_000;
  private static final long SHORTEST_TIMEOUT_MILLIS = 1_000;
  private static final int MOST_TIMEOUTS = 4;

  // Less is no reason to risk the records of a partition that comes back.
  private static final double MORE_WINDOWS = 1.05;
  private static final double SHARE_SOONER = 0.1;

  /** {@code own} are the job's losses with the timeout that it has. */
  List<IdleChoice> weigh(Losses own) throws IOException {
    if (!job.engine().has(Feature.IDLE_TIMEOUT) || own.longestSilence() < SHORTEST_SILENCE_MILLIS) {
      return List.of();
    }
    List<IdleChoice> tried = new ArrayList<>();
    for (long timeout : timeouts(own.longestSilence())) {
      EngineSettings other = job.withIdleTimeoutMillis(timeout);
      if (other.equals(job)) {
        tried.add(choice(job, own));
      } else {
        try (Losses losses = Losses.of(trace, other, /* exact= */ false)) {
          tried.add(choice(other, losses));
        }
      }
    }
    int best = 0;
    for (int i = 1; i < tried.size(); i++) {
      best = gains(tried.get(i), tried.get(best)) ? i : best;
    }
    IdleChoice won = tried.get(best);
    tried.set(
        best, new IdleChoice(won.idleTimeoutMillis(), won.lostAtAdvised(), won.meeting(), true));
    return tried;
  }

  /** None, and then from the longest to the shortest. */
  private long[] timeouts(long silence) {
    long[] round =
        Ladders.round().filter(t -> t >= SHORTEST_TIMEOUT_MILLIS && t <= silence / 2).toArray();
    int count = Math.min(MOST_TIMEOUTS, round.length);
    // The shortest is left out where there is a choice: it fires at any hiccup.
    LongStream spread =
        IntStream.rangeClosed(1, count).mapToLong(i -> round[i * round.length / count - 1]);
    long[] rising = Ladders.join(spread, job.idleTimeoutMillis(), 0);
    return IntStream.range(0, rising.length)
        .mapToLong(i -> rising[(rising.length - i) % rising.length])
        .toArray();
  }

  private IdleChoice choice(EngineSettings settings, Losses losses) throws IOException {
    long bound = losses.needs.leastBound(target);
    Optional<Choice> meeting =
        losses.reaches(bound)
            ? Optional.of(new Choice(bound, losses.lostAt(bound), trace.delay(settings, bound)))
            : Optional.empty();
    return new IdleChoice(
        settings.idleTimeoutMillis(), losses.lostAt(advisedBound), meeting, false);
  }

  static boolean closesMore(IdleChoice one, IdleChoice other) {
    return (double) one.windowsClosed() > MORE_WINDOWS * (double) other.windowsClosed();
  }

  /** Only windows that closed have a delay, so their number comes first. */
  private static boolean gains(IdleChoice shorter, IdleChoice longer) {
    if (closesMore(shorter, longer)) {
      return true;
    }
    if (closesMore(longer, shorter) || shorter.delay().isEmpty()) {
      return false;
    }
    double before = (double) longer.delay().orElseThrow().p99Millis();
    double saved = before - (double) shorter.delay().orElseThrow().p99Millis();
    return saved > SHARE_SOONER * Math.abs(before);
  }
}
