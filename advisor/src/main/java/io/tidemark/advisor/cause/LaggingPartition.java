package io.tidemark.advisor.cause;

import io.tidemark.advisor.cause.Finding.Code;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.traces.Trace;
import io.tidemark.traces.column.Labels;
import io.tidemark.traces.column.RowSample;
import io.tidemark.traces.column.TraceColumn;
import io.tidemark.traces.source.RecordOrder;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/** Finds a partition whose times run far behind those of the others that arrive with them. */
final class LaggingPartition {
  private static final long LEAST_MILLIS = 30 * Durations.SECOND;
  private static final int TIMES_THE_DISORDER = 4;
  private static final int FEWEST_RECORDS = 10;
  private static final String IN_SPARK =
      " Spark has one watermark for all partitions, so it loses what lags by more than its delay. Mend what holds that partition up, or let the delay cover it.";
  private static final String IN_FLINK =
      " Flink waits for it, and meanwhile keeps the others' records in its state. To bound that, pause them with watermark alignment: withWatermarkAlignment(\"events\", Duration.ofMinutes(1)), or in SQL the options scan.watermark.alignment.group and scan.watermark.alignment.max-drift.";

  private LaggingPartition() {}

  /** Only Flink and Spark suffer from one. */
  static Optional<Finding> find(Evidence evidence, List<Engine> engines) {
    Trace trace = evidence.trace;
    // Spark waits for a slow input, as Flink does.
    boolean spark = engines.contains(Engine.SPARK) && !trace.hasSeveralInputs();
    boolean flink = engines.contains(Engine.FLINK);
    String input = trace.options().withoutNone().inputColumn();
    TraceColumn column =
        trace.columns().partition() == null && input != null
            ? TraceColumn.named(input)
            : trace.columns().partition();
    Labels labels =
        column != null
            ? Labels.ofPartitions(column, trace.partitionNames(), evidence.sample)
            : engines.equals(List.of(Engine.SPARK)) ? evidence.hiddenPartitions : null;
    if (labels == null || !labels.splits() || !(spark || flink)) {
      return Optional.empty();
    }
    RowSample sample = evidence.sample;
    int[] rows = labels.known(evidence.soundRows()).clone();
    IntArrays.stableSort(rows, (a, b) -> Long.compare(sample.arrivals[a], sample.arrivals[b]));
    boolean orderIsKnown =
        evidence.trace.hasArrivals()
            || (evidence.trace.order() == RecordOrder.FILE && !labels.groups(rows));
    long[] together = Spread.disorder(sample, rows, i -> 0);
    long[] apart = Spread.disorder(sample, rows, i -> labels.ids[rows[i]]);
    long least =
        Math.max(LEAST_MILLIS, TIMES_THE_DISORDER * new Spread(apart.clone()).percentile(90));
    Map<Short, LongStream.Builder> lags = new HashMap<>();
    for (int i = 0; orderIsKnown && i < rows.length; i++) {
      lags.computeIfAbsent(labels.ids[rows[i]], none -> LongStream.builder())
          .add(together[i] - apart[i]);
    }
    String name = null;
    long worst = least - 1;
    for (var each : lags.entrySet()) {
      Spread own = new Spread(each.getValue().build());
      if (own.size() >= FEWEST_RECORDS && own.percentile(90) > worst) {
        name = labels.names.get(each.getKey());
        worst = own.percentile(90);
      }
    }
    if (name == null) {
      return Optional.empty();
    }
    String message =
        "The times of partition %s, in column %s, run %s behind the others'."
            .formatted(
                Text.quote(name),
                Text.quoteWhole(labels.column.name()),
                Durations.rough((double) worst));
    message += (spark ? IN_SPARK : "") + (flink ? IN_FLINK : "");
    return Optional.of(new Finding(Code.LAGGING_PARTITION, message, 0, labels.column.name(), name));
  }
}
