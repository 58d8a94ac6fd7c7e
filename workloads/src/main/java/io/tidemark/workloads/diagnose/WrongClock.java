package io.tidemark.workloads.diagnose;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.workloads.diagnose.Cause.Code;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds wrong clocks by four kinds of evidence, the surest first, and words what they found. */
final class WrongClock implements CauseFinder {
  private static final int MOST_SENDERS = 20;

  // These add faults, and each leaves alone the records of those before it.
  private final List<CauseFinder> checks =
      List.of(new AheadOfArrival(), new Eras(), new OffsetSenders(), new Strays());

  @Override
  public void observe(Block block) {
    checks.forEach(check -> check.observe(block));
  }

  @Override
  public void conclude(Evidence evidence) {
    checks.forEach(check -> check.conclude(evidence));
    evidence.faults.forEach(fault -> evidence.add(explain(fault, evidence)));
  }

  private static Cause explain(ClockFault fault, Evidence evidence) {
    int[] rows =
        Arrays.stream(evidence.timedRows()).filter(row -> evidence.marks(fault, row)).toArray();
    Guard.Sender sender =
        fault.guard() instanceof Guard.Sender named ? named : senderOf(rows, evidence);
    boolean one = fault.records() == 1;
    String message =
        (one
                ? "The time on line "
                    + fault.line()
                    + (fault.time() == NO_TIME ? "" : ", " + Words.instant(fault.time()) + ",")
                    + " is "
                : "The times of " + Words.count(fault.records(), "record") + " are ")
            + fault.evidence()
            + (one ? "." : "; the first is on line " + fault.line() + ".")
            + (sender == null ? "" : " They are the " + sender.describe() + ".")
            + remedy(fault);
    int[] partitions =
        Arrays.stream(rows).map(row -> evidence.sample.partitions[row]).distinct().toArray();
    return new Cause(
        Code.WRONG_CLOCK,
        message,
        fault.line(),
        sender == null ? null : sender.column().name(),
        partitions.length == 1 ? evidence.partitionName(partitions[0]) : null);
  }

  private static String remedy(ClockFault fault) {
    Guard guard = fault.guard();
    if (guard == null) {
      return " Check the zone of both columns (--zone), that they are not swapped, and both clocks.";
    }
    boolean zone = Spread.isZoneOffset(fault.least()) && Spread.isZoneOffset(fault.greatest());
    return (fault.ahead()
            ? " A time in the future carries the watermark with it and makes sound records late."
            : " A time so far back is late under any useful bound.")
        + (zone ? " Mend the sender's time zone" : " Mend the sender's clock")
        + ", or set aside "
        + (guard instanceof Guard.Sender ? "these records" : guard.describe())
        + (guard instanceof Guard.Ahead ? " (maxFutureSkew in Tidemark)." : ".");
  }

  /** The column in which a few values have these rows and hardly any other, if there is one. */
  private static Guard.@Nullable Sender senderOf(int[] rows, Evidence evidence) {
    for (Labels labels : rows.length < 2 ? List.<Labels>of() : evidence.senderColumns()) {
      int[] suspect = labels.counts(labels.known(rows));
      int[] all = labels.counts(labels.known(evidence.timedRows()));
      int[] senders = IntStream.range(0, all.length).filter(id -> suspect[id] > 0).toArray();
      if (senders.length > 0
          && senders.length <= Math.min(MOST_SENDERS, rows.length / 2)
          && Arrays.stream(senders).allMatch(id -> 10L * suspect[id] >= 9L * all[id])) {
        return new Guard.Sender(
            labels.column, Arrays.stream(senders).mapToObj(labels.names::get).toList());
      }
    }
    return null;
  }
}
