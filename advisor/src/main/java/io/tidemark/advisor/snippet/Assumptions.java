package io.tidemark.advisor.snippet;

import io.tidemark.traces.column.TraceColumn.Origin;
import org.jspecify.annotations.Nullable;

/** What several targets assume. No sentence has a semicolon, at which some SQL tools cut. */
final class Assumptions {
  private Assumptions() {}

  static void times(AdvisedJob job, TimeField time, @Nullable TimeField arrival, Listing out) {
    if (job.inputs().size() > 1) {
      out.assume(
          "This is for one of your %d inputs. Give each the same settings, and join or unite them after their watermarks.",
          job.inputs().size());
    }
    if (time.path().inElements()) {
      out.assume("Each element of the array that holds the times has become a record.");
    }
    if (time.path().origin() == Origin.KAFKA_VALUE) {
      out.assume("The fields of the Kafka payload are the fields of a record.");
    }
    out.assume(
        "The event time is " + time.describe(out) + ". A record without one is in no window.");
    if (!job.guards().isEmpty()) {
      out.assume(
          "Records from a wrong clock may be set aside. The code treats them as without a time.");
    }
    if (arrival != null) {
      out.assume("The arrival time is " + arrival.describe(out) + ".");
    } else if (job.guardsByArrival()) {
      out.assume(
          "The clock of the job stands for the arrival time. In a backlog it is later, so a guard then sets fewer times aside as ahead, and more as behind.");
    }
  }

  static void key(AdvisedJob job, Listing out) {
    FieldPath key = job.key();
    if (job.windows() != null) {
      out.assume(
          key == null
              ? "All records have one key. If they do not, advise with --key-column."
              : "The key is " + key.describe(out) + ".");
    }
  }

  /** {@code share} is the engine's word for the part of its input that has a watermark. */
  static void partitions(AdvisedJob job, String share, Listing out) {
    FieldPath partition = job.partition();
    out.assume(
        partition == null
            ? "The source has one %s. If it has more, advise with --partition-column."
                .formatted(share)
            : "The values of %s are the %ss of the source."
                .formatted(partition.describe(out), share));
  }
}
