package io.tidemark.advisor.snippet;

import io.tidemark.traces.column.TraceColumn.Origin;
import org.jspecify.annotations.Nullable;

/** What several targets assume. No sentence has a semicolon, at which some SQL tools cut. */
final class Assumptions {
  private Assumptions() {}

  static void times(AdvisedJob job, TimeField time, @Nullable TimeField arrival, Listing out) {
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
      out.assume("The clock of the job is the arrival time, so it reads no backlog.");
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

  /** For a job with timers, which run on the wall clock. */
  static void pace(AdvisedJob job, Listing out) {
    if (job.emitIntervalMillis() > 0 || job.idleTimeoutMillis() > 0) {
      out.assume(
          job.columns().arrival() == null
              ? "Records arrive at the pace of their event times, as the trace has no arrival times."
              : "The job reads records as they arrive, not from a backlog.");
    }
  }

  static void flinkSource(AdvisedJob job, Listing out) {
    partitions(job, "split", out);
    if (job.partition() != null && job.windows() != null) {
      out.assume("One source task reads all splits. With more, the loss can differ a little.");
    }
    pace(job, out);
    if (job.idleTimeoutMillis() > 0 && job.partition() != null) {
      out.assume(
          "Flink is 2.3, which raises the watermark when all splits are idle. 1.20 does not, and"
              + " can then lose fewer records and close windows later.");
    }
    if (job.idleTimeoutMillis() > 0 && job.emitIntervalMillis() == 0) {
      throw new Inexpressible(
          "Flink looks for idle splits only at its watermark interval, which must then be above 0."
              + " Advise again with --emit-interval 1ms or more.");
    }
  }
}
