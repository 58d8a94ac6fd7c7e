package io.tidemark.traces.column;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.Rows;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The columns that could hold the arrival times. If one falls far more often than the event time
 * does, the rows may have been sorted. It belongs to the reading thread.
 */
public final class ArrivalCandidates {
  private static final int TIMES_AS_OFTEN = 10;

  /** Counts how often a time is less than its partition's last. */
  private static final class Falls {
    private final Int2LongOpenHashMap last = new Int2LongOpenHashMap();
    private long count;

    void see(int partition, long time) {
      if (time != NO_TIME) {
        count += time < last.getOrDefault(partition, time) ? 1 : 0;
        last.put(partition, time);
      }
    }
  }

  private final List<RowTime> candidates;
  private final List<Falls> falls;
  private final Falls ofEventTime = new Falls();
  private int[] numbers = {};

  ArrivalCandidates(List<RowTime> candidates) {
    this.candidates = candidates;
    falls = candidates.stream().map(each -> new Falls()).toList();
  }

  /** Goes on with the next source, and returns their numbers there, or -1. */
  int[] findIn(Rows source) {
    numbers = candidates.stream().mapToInt(each -> source.columns().indexOf(each.name())).toArray();
    return numbers;
  }

  void see(Row row, int partition, long eventTime) {
    ofEventTime.see(partition, eventTime);
    for (int i = 0; i < numbers.length; i++) {
      Field field = row.field(numbers[i]);
      falls.get(i).see(partition, field == null ? NO_TIME : candidates.get(i).timeOrNone(field));
    }
  }

  public Optional<String> runningBackward() {
    return IntStream.range(0, falls.size())
        .filter(i -> falls.get(i).count > TIMES_AS_OFTEN * ofEventTime.count)
        .mapToObj(i -> candidates.get(i).name())
        .findFirst();
  }
}
