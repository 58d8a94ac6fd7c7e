package io.tidemark.reports.results;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The samples of one fork in JMH's sample mode: how often each time was seen. */
record Histogram(SortedMap<Double, Long> counts, int iterations) {
  static Histogram read(Json fork) {
    SortedMap<Double, Long> counts = new TreeMap<>();
    List<List<Json>> iterations = fork.list(iteration -> iteration.list(pair -> pair));
    for (List<Json> iteration : iterations) {
      for (Json pair : iteration) {
        List<Double> values = pair.numbers();
        if (values.size() != 2) {
          throw pair.refuse("is not a time and a count");
        }
        if (Double.isFinite(values.get(0))) {
          counts.merge(values.get(0), values.get(1).longValue(), Long::sum);
        }
      }
    }
    return new Histogram(counts, iterations.size());
  }

  double mean() {
    return counts.entrySet().stream().mapToDouble(e -> e.getKey() * e.getValue()).sum() / total();
  }

  double percentile(double share) {
    double left = share * total();
    for (Map.Entry<Double, Long> entry : counts.entrySet()) {
      left -= entry.getValue();
      if (left <= 0) {
        return entry.getKey();
      }
    }
    return Double.NaN;
  }

  private long total() {
    return counts.values().stream().mapToLong(count -> count).sum();
  }
}
