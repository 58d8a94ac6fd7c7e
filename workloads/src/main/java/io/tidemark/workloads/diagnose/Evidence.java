package io.tidemark.workloads.diagnose;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.workloads.diagnose.Cause.Code;
import io.tidemark.workloads.trace.TraceColumn;
import io.tidemark.workloads.trace.TraceReader;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the finders share after the last record: the sample, and what has been found so far. */
final class Evidence {
  final TraceReader trace;
  final RowSample sample;
  final BigDecimal lateShare;
  final List<ClockFault> faults = new ArrayList<>();
  final List<Silence> silences = new ArrayList<>();

  /** Whether each partition is in the order of arrival, though the file is not. */
  boolean mergeMendsArrivals;

  /** Whether hidden partitions account for the times that jump back. */
  boolean jumpsExplained;

  private final List<Cause> causes = new ArrayList<>();
  private final int[] timedRows;
  private int[] soundRows;

  Evidence(TraceReader trace, RowSample sample, BigDecimal lateShare) {
    this.trace = trace;
    this.sample = sample;
    this.lateShare = lateShare;
    timedRows =
        IntStream.range(0, sample.size).filter(row -> sample.times[row] != NO_TIME).toArray();
    soundRows = timedRows;
  }

  void add(Cause cause) {
    causes.add(cause);
  }

  void add(ClockFault fault) {
    faults.add(fault);
    soundRows = Arrays.stream(soundRows).filter(row -> !marks(fault, row)).toArray();
  }

  boolean has(Code code) {
    return causes.stream().anyMatch(cause -> cause.code() == code);
  }

  boolean marks(ClockFault fault, int row) {
    ClockFault.Marks marks = fault.marks();
    return marks != null
        && marks.test(
            sample.partitions[row], sample.times[row], sample.arrivals[row], sample.lines[row]);
  }

  /** The sample's rows that have a time. */
  int[] timedRows() {
    return timedRows;
  }

  /** Those of them whose clock is not known to be wrong. */
  int[] soundRows() {
    return soundRows;
  }

  /** The columns that could name a sender: that of the partitions, and the spare ones. */
  List<Labels> senderColumns() {
    TraceColumn partition = trace.columns().partition();
    return Stream.concat(
            Stream.ofNullable(partition)
                .map(column -> Labels.ofPartitions(column, trace.partitionNames(), sample)),
            sample.spares.stream())
        .filter(labels -> labels.splits() && !labels.ofOffsets)
        .toList();
  }

  boolean isPartitions(Labels labels) {
    return labels.column.equals(trace.columns().partition());
  }

  /** Null in a trace without a partition column. */
  @Nullable String partitionName(int partition) {
    return trace.partitionNames().isEmpty() ? null : trace.partitionNames().get(partition);
  }

  /** Says where a figure from these rows of the sample holds, if not for the whole trace. */
  String scope(int rows) {
    return sample.isWhole()
        ? ""
        : " (judged on " + Words.count(rows) + " rows, in stretches of the trace)";
  }

  Diagnosis diagnosis() {
    return new Diagnosis(
        causes, new Suspects(faults), silences, trace.partitionNames(), mergeMendsArrivals);
  }
}
