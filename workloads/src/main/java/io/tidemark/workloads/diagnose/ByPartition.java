package io.tidemark.workloads.diagnose;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** What a finder keeps for each partition, made when it is first asked for. */
final class ByPartition<T> {
  private final List<T> all = new ArrayList<>();
  private final Supplier<T> maker;

  /** At hand, since most traces have no other. */
  private final T first;

  ByPartition(Supplier<T> maker) {
    this.maker = maker;
    first = maker.get();
    all.add(first);
  }

  T get(int partition) {
    return partition == 0 ? first : find(partition);
  }

  private T find(int partition) {
    while (partition >= all.size()) {
      all.add(maker.get());
    }
    return all.get(partition);
  }

  int size() {
    return all.size();
  }
}
