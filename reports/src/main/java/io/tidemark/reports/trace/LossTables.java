package io.tidemark.reports.trace;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.block.Block;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.table.Table;
import io.tidemark.simulator.BlockOutcome;
import io.tidemark.simulator.Observer;
import io.tidemark.traces.Trace;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Counts a live job's lost records by partition, by key and over time. It belongs to one thread.
 */
public final class LossTables implements Observer {
  private static final int ROWS = 10;
  private static final int MOST_KEYS = 100_000;
  private static final int MOST_PERIODS = 24;

  /** Each is a multiple of the one before, so that two counts can be joined. */
  private static final long[] PERIOD_SECONDS = {
    1, 5, 10, 30, 60, 300, 600, 1800, 3600, 10_800, 21_600, 86_400
  };

  private static final class Count {
    long records;
    long lost;
    long position;

    void add(long more, long ofThemLost) {
      records += more;
      lost += ofThemLost;
    }
  }

  private final Trace trace;
  private final Long2ObjectMap<Count> partitions = new Long2ObjectOpenHashMap<>();
  private final Long2ObjectMap<Count> keys = new Long2ObjectOpenHashMap<>();
  private final List<Table> tables = new ArrayList<>();
  private Long2ObjectMap<Count> periods = new Long2ObjectOpenHashMap<>();
  private long periodMillis = Durations.SECOND;
  private long lost;

  /** The trace must keep its origins, and stay open until {@link #finish}. */
  public LossTables(Trace trace) {
    this.trace = trace;
  }

  @Override
  public void observe(Block block, BlockOutcome outcome) {
    for (int i = 0; i < block.size; i++) {
      if (outcome.times[i] == NO_TIME) {
        continue;
      }
      int one = outcome.isLost(i) ? 1 : 0;
      lost += one;
      partitions.computeIfAbsent(block.partitions[i], none -> new Count()).add(1, one);
      periods
          .computeIfAbsent(Math.floorDiv(outcome.clocks[i], periodMillis), none -> new Count())
          .add(1, one);
      if (periods.size() > MOST_PERIODS) {
        lengthenPeriods();
      }
      if (one > 0 && (keys.size() < MOST_KEYS || keys.containsKey(block.keys[i]))) {
        Count key = keys.computeIfAbsent(block.keys[i], none -> new Count());
        key.add(0, 1);
        key.position = block.positions[i];
      }
    }
  }

  private void lengthenPeriods() {
    long longer =
        Arrays.stream(PERIOD_SECONDS)
            .map(seconds -> seconds * Durations.SECOND)
            .filter(length -> length > periodMillis)
            .findFirst()
            .orElse(2 * periodMillis);
    Long2ObjectMap<Count> joined = new Long2ObjectOpenHashMap<>();
    for (Long2ObjectMap.Entry<Count> period : periods.long2ObjectEntrySet()) {
      joined
          .computeIfAbsent(
              Math.floorDiv(period.getLongKey(), longer / periodMillis), none -> new Count())
          .add(period.getValue().records, period.getValue().lost);
    }
    periods = joined;
    periodMillis = longer;
  }

  /** Makes the tables, and returns this. */
  public LossTables finish() {
    if (lost == 0) {
      return this;
    }
    if (trace.partitions() > 1) {
      tables.add(
          table(
              "partition",
              "The partitions that lose most",
              worst(partitions),
              each -> trace.partitionNames().get((int) each.getLongKey())));
    }
    int key = trace.origins().names().indexOf("key");
    if (key >= 0) {
      tables.add(
          new Table(
              "loss-by-key",
              "The keys that lose most"
                  + (keys.size() < MOST_KEYS
                      ? ""
                      : ", among the first " + Text.count(MOST_KEYS) + " that lose any"),
              List.of("key", "lost", "share of the loss"),
              worst(keys).stream()
                  .map(Map.Entry::getValue)
                  .map(
                      each ->
                          List.of(
                              trace.origins().of(each.position).get(key),
                              Text.count(each.lost),
                              Text.share(each.lost, lost)))
                  .toList(),
              1));
    }
    tables.add(
        table(
            "period",
            "The loss in each " + Durations.exact(periodMillis) + " of the clock",
            periods.long2ObjectEntrySet().stream()
                .sorted(Comparator.comparingLong(Long2ObjectMap.Entry::getLongKey))
                .toList(),
            each -> Text.instant(each.getLongKey() * periodMillis)));
    return this;
  }

  Section section() {
    Section section = new Section("lost", "Which records the live job loses");
    tables.forEach(section::show);
    return section;
  }

  private static List<Long2ObjectMap.Entry<Count>> worst(Long2ObjectMap<Count> counts) {
    return counts.long2ObjectEntrySet().stream()
        .sorted(
            Comparator.<Long2ObjectMap.Entry<Count>>comparingLong(each -> -each.getValue().lost)
                .thenComparingLong(Long2ObjectMap.Entry::getLongKey))
        .limit(ROWS)
        .toList();
  }

  private static Table table(
      String by,
      String title,
      List<Long2ObjectMap.Entry<Count>> rows,
      Function<Long2ObjectMap.Entry<Count>, String> name) {
    return new Table(
        "loss-by-" + by,
        title,
        List.of(by, "records", "lost", "share"),
        rows.stream()
            .map(
                each ->
                    List.of(
                        name.apply(each),
                        Text.count(each.getValue().records),
                        Text.count(each.getValue().lost),
                        Text.share(each.getValue().lost, each.getValue().records)))
            .toList(),
        1);
  }
}
