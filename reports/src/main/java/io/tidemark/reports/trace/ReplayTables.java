package io.tidemark.reports.trace;

import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.reports.table.Table;
import io.tidemark.simulator.Outcome.HeldBack;
import io.tidemark.simulator.fidelity.Fidelity;
import io.tidemark.simulator.fidelity.Fidelity.Partition;
import io.tidemark.simulator.fidelity.StrategyFidelity;
import io.tidemark.traces.Trace;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The tables of a replay. */
final class ReplayTables {
  private ReplayTables() {}

  static Table fidelity(Fidelity fidelity) {
    return new Table(
        "fidelity",
        "Each strategy against per-record",
        List.of(
            "strategy",
            "late",
            "extra late",
            "missed late",
            "wrongly late",
            "updates",
            "lag mean, ms",
            "lag p99, ms",
            "lag max, ms"),
        fidelity.strategies().stream().map(ReplayTables::row).toList());
  }

  /** Partition numbers, the one that held the merged watermark back longest first. */
  static List<Integer> byHoldingBack(List<HeldBack> held) {
    Comparator<HeldBack> longest =
        Comparator.comparingLong(HeldBack::millis).thenComparingLong(HeldBack::records);
    return IntStream.range(0, held.size())
        .boxed()
        .sorted(Comparator.comparing(held::get, longest.reversed()))
        .toList();
  }

  /** {@code merges} says whether partitions wait for each other, which the last columns show. */
  static Table partitions(
      Trace trace, Fidelity fidelity, List<HeldBack> held, boolean merges, int most) {
    int count = held.size();
    List<String> header =
        List.of(
            "partition",
            "records",
            "out of order",
            "max disorder, ms",
            "late",
            "held back for",
            "held back, records");
    int columns = merges ? header.size() : header.size() - 2;
    String chosen = merges ? "that held back longest" : "that came first";
    return new Table(
        "partitions",
        count <= most
            ? "Partitions, with the records that per-record finds late"
            : "The %s of %s partitions %s; the JSON has all"
                .formatted(most, Text.count(count), chosen),
        header.subList(0, columns),
        byHoldingBack(held).stream()
            .limit(most)
            .map(
                id ->
                    row(
                        trace.partitionNames().get(id),
                        fidelity.partitions().get(id),
                        held.get(id)))
            .map(row -> row.subList(0, columns))
            .toList(),
        /* nameColumns= */ 1);
  }

  private static List<String> row(StrategyFidelity strategy) {
    return List.of(
        strategy.name(),
        Text.count(strategy.late()),
        Text.count(strategy.extraLate()),
        Text.count(strategy.missedLate()),
        Text.count(strategy.wronglyLate()),
        Text.count(strategy.updates()),
        Text.number(strategy.lagMeanMillis()),
        Text.count(strategy.lagP99Millis()),
        Text.count(strategy.lagMaxMillis()));
  }

  private static List<String> row(String name, Partition partition, HeldBack held) {
    return List.of(
        name.isEmpty() ? "(empty)" : name,
        Text.count(partition.records()),
        Text.count(partition.outOfOrder()),
        Text.count(partition.maxDisorderMillis()),
        Text.count(partition.late()),
        Durations.rough((double) held.millis()),
        Text.count(held.records()));
  }
}
