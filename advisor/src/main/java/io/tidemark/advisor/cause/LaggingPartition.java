package io.tidemark.advisor.cause;

import io.tidemark.advisor.cause.Finding.Code;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.traces.column.Labels;
import io.tidemark.traces.column.RowSample;
import io.tidemark.traces.source.RecordOrder;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/** A partition whose times run far behind those of the others that arrive with them. */
record LaggingPartition(Labels labels, int id, long millis) {
  private static final long LEAST_MILLIS = 30 * Durations.SECOND;
  private static final int TIMES_THE_DISORDER = 4;
  private static final int FEWEST_RECORDS = 10;

  /** That which lags most, among the values of a column that tells the partitions apart. */
  static Optional<LaggingPartition> among(Labels labels, Evidence evidence) {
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
    LaggingPartition worst = null;
    for (var each : lags.entrySet()) {
      Spread own = new Spread(each.getValue().build());
      long lag = own.percentile(90);
      if (own.size() >= FEWEST_RECORDS && lag >= least && (worst == null || lag > worst.millis)) {
        worst = new LaggingPartition(labels, each.getKey(), lag);
      }
    }
    return Optional.ofNullable(worst);
  }

  Finding explain(List<Engine> engines) {
    String name = labels.names.get(id);
    String message =
        "The times of partition %s, in column %s, run %s behind the others'."
                .formatted(
                    Text.quote(name),
                    Text.quoteWhole(labels.column.name()),
                    Durations.rough((double) millis))
            + (engines.contains(Engine.SPARK)
                ? " Spark has one watermark for all partitions, so it loses what lags by more than its delay. Mend what holds that partition up, or let the delay cover it."
                : "")
            + (engines.contains(Engine.FLINK)
                ? " Flink waits for it, and meanwhile keeps the others' records in its state. To bound that, pause them with watermark alignment: withWatermarkAlignment(\"events\", Duration.ofMinutes(1)), or in SQL the options scan.watermark.alignment.group and scan.watermark.alignment.max-drift."
                : "");
    return new Finding(Code.LAGGING_PARTITION, message, 0, labels.column.name(), name);
  }
}
