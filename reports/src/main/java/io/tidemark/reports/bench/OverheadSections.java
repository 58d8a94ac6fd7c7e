package io.tidemark.reports.bench;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.Names;
import io.tidemark.jmh.results.RunResult.Operations;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.results.Slice;
import io.tidemark.reports.table.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** What is counted rather than timed: bytes and operations. */
final class OverheadSections {
  private OverheadSections() {}

  static Section allocation(Results results) {
    Map<List<String>, List<Cell>> groups = new LinkedHashMap<>();
    for (Cell cell : results.cells()) {
      // In sample mode JMH itself allocates for its samples.
      if (!Double.isNaN(cell.bytes()) && cell.mode().equals("avgt")) {
        List<String> key = List.of(cell.benchmark().replace("Benchmark", ""), cell.subject());
        groups.computeIfAbsent(key, k -> new ArrayList<>()).add(cell);
      }
    }
    List<List<String>> batches = new ArrayList<>();
    List<List<String>> others = new ArrayList<>();
    groups.forEach(
        (key, cells) -> {
          Cell most = Collections.max(cells, Comparator.comparingDouble(Cell::bytes));
          long allocating = cells.stream().filter(cell -> cell.bytes() >= 1).count();
          (most.benchmark().equals(Names.BATCH_COST) ? batches : others)
              .add(
                  List.of(
                      key.get(0),
                      key.get(1),
                      Text.count(cells.size()),
                      Text.count(allocating),
                      Tables.bytes(most.bytes()),
                      allocating == 0 ? "" : "at " + new Slice(most.setting(), cells).label()));
        });
    List<String> header =
        List.of("benchmark", "subject", "settings", "that allocate", "most B/op", "where");
    return new Section("allocation", "Allocation")
        .show(new Table("allocation", "Bytes a batch", header, batches))
        .fold(new Table("allocation-other", "Bytes in the other benchmarks", header, others))
        .introduce(
            "Bytes beyond the fresh subject that starts each lap of the stream. 0 means under 1 B an"
                + " operation.");
  }

  static Section operations(Results results) {
    List<List<String>> rows = new ArrayList<>();
    for (Operations o : results.operations()) {
      DoubleStream counts =
          DoubleStream.of(
              o.updates(),
              o.advances(),
              o.managerCalls(),
              o.atomicOperations(),
              o.readModifyWrites());
      rows.add(Tables.row(o.strategy(), counts.mapToObj(Text::number)));
    }
    return new Section("operations", "Operations")
        .show(
            new Table(
                "operations",
                "For a batch of 1,000 ordered records, counted outside the timed code",
                List.of(
                    "strategy",
                    "updates",
                    "that move W",
                    "manager calls",
                    "atomic operations",
                    "that read and write"),
                rows));
  }
}
