package io.tidemark.workloads.advise;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.workloads.advise.Advice.FarFuture;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds up to ten times that would poison a watermark. An instance belongs to one thread. */
public final class FarFutures {
  private final List<FarFutureFinder> finders = new ArrayList<>();
  private final List<FarFuture> found = new ArrayList<>();

  /** Starts before the first record. */
  public FarFutures() {}

  /** Takes the next record of a partition, counted from 0. The time may be {@code NO_TIME}. */
  public void add(int partition, long time, long line) {
    while (partition >= finders.size()) {
      finders.add(new FarFutureFinder(found));
    }
    if (time != NO_TIME) {
      finders.get(partition).add(time, line);
    }
  }

  /** Returns them in file order, after the last record. */
  public List<FarFuture> finish() {
    finders.forEach(FarFutureFinder::finish);
    return found.stream().sorted(Comparator.comparingLong(FarFuture::line)).toList();
  }
}
