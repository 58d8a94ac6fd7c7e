package io.tidemark.reports.bench;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.Names;
import io.tidemark.reports.page.Section;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.results.Slice;
import io.tidemark.reports.stats.Measure;
import io.tidemark.reports.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The cells in which Tidemark's own exact and tournament are slower than a rival. */
final class LossesSection {
  private static final double CLEARLY_SLOWER = 1.10;

  /** With one record a batch, a few nanoseconds of calling overhead are most of the cost. */
  private static final double SINGLE_RECORD_ALLOWANCE_NANOS = 5;

  private record Duel(String benchmark, Slice slice, Cell own, Cell rival) {
    Measure ratio() {
      return own.over(rival);
    }

    boolean clearlyLost() {
      boolean excused =
          slice.number(Names.BATCH_SIZE) == 1
              && own.cost().value() - rival.cost().value() <= SINGLE_RECORD_ALLOWANCE_NANOS;
      return ratio().interval().low() > CLEARLY_SLOWER && !excused;
    }
  }

  private LossesSection() {}

  static Section of(Results results) {
    List<Duel> duels = new ArrayList<>();
    for (String benchmark : List.of(Names.BATCH_COST, Names.CONTENTION, Names.PIPELINE)) {
      duels.addAll(duels(results, benchmark, Names.EXACT));
    }
    Section section = new Section("losses", "Where exact loses");
    for (String rival : Stream.concat(Stream.of(Names.REFERENCE), Names.PEERS.stream()).toList()) {
      List<Duel> own = duels.stream().filter(duel -> duel.rival.subject().equals(rival)).toList();
      if (!own.isEmpty()) {
        section.say(score(rival, own));
      }
    }
    List<Duel> lost = lost(duels);
    return section
        .show(table("losses", "Against the reference and the peers", lost, true))
        .fold(table("losses-to-variants", "Against the other strategies", lost, false))
        .introduce(
            "A cell is listed when the interval of exact's cost over the rival's lies wholly above"
                + " 1. It is clearly slower when that lies above 1.10, and at batch size 1 also by"
                + " over 5 ns.");
  }

  /** The same table for the tournament merger. */
  static Table mergers(Results results) {
    List<Duel> lost = lost(duels(results, Names.MERGE, Names.TOURNAMENT));
    return table("merger-losses", "Where tournament loses", lost, true);
  }

  private static String score(String rival, List<Duel> duels) {
    long untested = duels.stream().filter(duel -> !duel.ratio().interval().known()).count();
    return "Against %s it is clearly slower in %s of %s settings, and faster in %s%s."
        .formatted(
            rival,
            duels.stream().filter(Duel::clearlyLost).count(),
            duels.size(),
            duels.stream().filter(duel -> duel.ratio().interval().high() < 1).count(),
            untested == 0 ? "" : "; " + untested + " have too few forks to tell");
  }

  private static List<Duel> duels(Results results, String benchmark, String subject) {
    List<Duel> duels = new ArrayList<>();
    for (Slice slice : results.grid(benchmark).withRivals().slices()) {
      for (Cell rival : slice.cells()) {
        if (!rival.subject().equals(subject) && !rival.subject().equals(Names.FLOOR)) {
          slice.cell(subject).ifPresent(own -> duels.add(new Duel(benchmark, slice, own, rival)));
        }
      }
    }
    return duels;
  }

  private static List<Duel> lost(List<Duel> duels) {
    return duels.stream()
        .filter(duel -> duel.ratio().interval().low() > 1)
        .sorted(Comparator.comparingDouble(duel -> -duel.ratio().value()))
        .toList();
  }

  private static Table table(String name, String title, List<Duel> lost, boolean yardsticks) {
    return new Table(
        name,
        title,
        List.of("setting", "rival", "own ns", "rival's ns", "cost over rival's", "clearly slower"),
        lost.stream()
            .filter(duel -> Names.isYardstick(duel.rival.subject()) == yardsticks)
            .map(
                duel ->
                    List.of(
                        duel.benchmark.replace("Benchmark", ": ") + duel.slice.label(),
                        duel.rival.subject(),
                        Text.number(duel.own.cost().value()),
                        Text.number(duel.rival.cost().value()),
                        duel.ratio().interval().text(),
                        duel.clearlyLost() ? "yes" : "no"))
            .toList());
  }
}
