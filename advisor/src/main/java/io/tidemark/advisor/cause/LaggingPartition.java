package io.tidemark.advisor.cause;

import io.tidemark.advisor.cause.Finding.Code;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.simulator.engine.Engine;
import io.tidemark.traces.column.Labels;
import io.tidemark.traces.column.RowSample;
import io.tidemark.traces.source.RecordOrder;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A partition whose times run far behind those of the others that arrive with them. */
record LaggingPartition(Labels labels, int id, long millis) {
  private static final long LEAST_MILLIS = 30 * Durations.SECOND;
  private static final int TIMES_THE_DISORDER = 4;
  private static final int FEWEST_RECORDS = 10;

  /** That which lags most, among the values of a column that tells the partitions apart. */
  static Optional<LaggingPartition> among(Labels labels, Evidence evidence) {
    RowSample sample = evidence.sample;
    int[] rows =
        Arrays.stream(labels.known(evidence.soundRows()))
            .boxed()
            .sorted(Comparator.comparingLong(row -> sample.arrivals[row]))
            .mapToInt(row -> row)
            .toArray();
    boolean orderIsKnown =
        evidence.trace.hasArrivals()
            || (evidence.trace.order() == RecordOrder.FILE && !labels.groups(rows));
    long[] together = Spread.disorder(sample, rows, i -> 0);
    long[] apart = Spread.disorder(sample, rows, i -> labels.ids[rows[i]]);
    long least =
        Math.max(LEAST_MILLIS, TIMES_THE_DISORDER * new Spread(apart.clone()).percentile(90));
    Map<Short, List<Long>> lags =
        IntStream.range(0, orderIsKnown ? rows.length : 0)
            .boxed()
            .collect(
                Collectors.groupingBy(
                    i -> labels.ids[rows[i]],
                    Collectors.mapping(i -> together[i] - apart[i], Collectors.toList())));
    return lags.entrySet().stream()
        .filter(each -> each.getValue().size() >= FEWEST_RECORDS)
        .map(
            each ->
                new LaggingPartition(
                    labels,
                    each.getKey(),
                    new Spread(each.getValue().stream().mapToLong(lag -> lag).toArray())
                        .percentile(90)))
        .filter(found -> found.millis >= least)
        .max(Comparator.comparingLong(LaggingPartition::millis));
  }

  Finding explain(List<Engine> engines) {
    String name = labels.names.get(id);
    return new Finding(
        Code.LAGGING_PARTITION,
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
                : ""),
        0,
        labels.column.name(),
        name);
  }
}
