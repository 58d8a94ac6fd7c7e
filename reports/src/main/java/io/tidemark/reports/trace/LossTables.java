package io.tidemark.reports.trace;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.block.Block;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.table.Columns;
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
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Counts a live job's lost records by partition, by key and over time. It belongs to one thread.
 */
public final class LossTables implements Observer {
  private static final int ROWS = 10;
  private static final int MOST_KEYS = 100_000;
  private static final int MOST_PERIODS = 24;
  private static final Comparator<Count> BY_ID = Comparator.comparingLong(each -> each.id);

  /** Each is a multiple of the one before, so that two counts can be joined. */
  private static final long[] PERIOD_SECONDS = {
    1, 5, 10, 30, 60, 300, 600, 1800, 3600, 10_800, 21_600, 86_400
  };

  private static final class Count {
    final long id;
    long records;
    long lost;
    long position;

    Count(long id) {
      this.id = id;
    }

    void add(long more, long ofThemLost) {
      records += more;
      lost += ofThemLost;
    }
  }

  private final Trace trace;
  private final Long2ObjectMap<Count> partitions = new Long2ObjectOpenHashMap<>();
  private final Long2ObjectMap<Count> keys = new Long2ObjectOpenHashMap<>();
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
      partitions.computeIfAbsent(block.partitions[i], Count::new).add(1, one);
      periods
          .computeIfAbsent(Math.floorDiv(outcome.clocks[i], periodMillis), Count::new)
          .add(1, one);
      if (periods.size() > MOST_PERIODS) {
        lengthenPeriods();
      }
      if (one > 0 && (keys.size() < MOST_KEYS || keys.containsKey(block.keys[i]))) {
        Count key = keys.computeIfAbsent(block.keys[i], Count::new);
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
    for (Count period : periods.values()) {
      long id = Math.floorDiv(period.id, longer / periodMillis);
      joined.computeIfAbsent(id, Count::new).add(period.records, period.lost);
    }
    periods = joined;
    periodMillis = longer;
  }

  /** Returns the tables, of which there are none if nothing was lost. */
  public List<Table> finish() {
    List<Table> tables = new ArrayList<>();
    if (lost == 0) {
      return tables;
    }
    if (trace.partitions() > 1) {
      tables.add(
          shares("partition", each -> trace.partitionNames().get((int) each.id))
              .table("loss-by-partition", "The partitions that lose most", worst(partitions)));
    }
    int key = trace.origins().names().indexOf("key");
    if (key >= 0) {
      String among =
          keys.size() < MOST_KEYS
              ? ""
              : ", among the first " + Text.count(MOST_KEYS) + " that lose any";
      tables.add(
          Columns.<Count>named("key", each -> trace.origins().of(each.position).get(key))
              .count("lost", each -> each.lost)
              .text("share of the loss", each -> Text.share(each.lost, lost))
              .table("loss-by-key", "The keys that lose most" + among, worst(keys)));
    }
    String title = "The loss in each " + Durations.exact(periodMillis) + " of the clock";
    tables.add(
        shares("period", each -> Text.instant(each.id * periodMillis))
            .table("loss-by-period", title, periods.values().stream().sorted(BY_ID)));
    return tables;
  }

  static Section section(List<Table> tables) {
    Section section = new Section("lost", "Which records the live job loses");
    tables.forEach(section::show);
    return section;
  }

  private static Stream<Count> worst(Long2ObjectMap<Count> counts) {
    Comparator<Count> mostLost = Comparator.comparingLong(each -> -each.lost);
    return counts.values().stream().sorted(mostLost.thenComparing(BY_ID)).limit(ROWS);
  }

  private static Columns<Count> shares(String by, Function<Count, String> name) {
    return Columns.named(by, name)
        .count("records", each -> each.records)
        .count("lost", each -> each.lost)
        .text("share", each -> Text.share(each.lost, each.records));
  }
}
