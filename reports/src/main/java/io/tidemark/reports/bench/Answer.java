package io.tidemark.reports.bench;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.Names;
import io.tidemark.jmh.results.StreamFidelity.Judged;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.results.Grid;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.results.Slice;
import io.tidemark.reports.results.Tally;
import io.tidemark.reports.stats.Interval;
import io.tidemark.reports.stats.Measure;
import io.tidemark.reports.table.Table;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Which strategy to use, how much faster it is, and what the shortcuts get wrong. */
final class Answer {
  private static final List<String> SHORTCUTS =
      List.of(Names.BATCH_MAX, Names.SAMPLED, Names.EPOCH, Names.CONDITIONAL);

  /** A ratio is given as one number only if its interval ends within this factor of it. */
  private static final double PRECISE = 1.25;

  private record Lead(Slice slice, String rival, Interval ratio) {}

  private final Results results;
  private final Grid grid;
  private final Slice slice;
  private final List<Cell> cheapestFirst;

  Answer(Results results) {
    this.results = results;
    this.grid = results.grid(Names.BATCH_COST);
    this.slice = grid.headline().orElse(new Slice(Map.of(), List.of()));
    this.cheapestFirst =
        slice.cells().stream().sorted(Comparator.comparingDouble(c -> c.cost().value())).toList();
  }

  List<String> sentences() {
    Optional<Cell> cold =
        results.cells().stream()
            .filter(
                cell ->
                    cell.cold()
                        && isRight(cell.subject())
                        && (cheapestFirst.isEmpty() || cell.setting().equals(slice.setting())))
            .findFirst();
    List<String> right = cheapestFirst.stream().map(Cell::subject).filter(this::isRight).toList();
    if (results.fidelity().isEmpty()) {
      return List.of(
          "This run replayed no stream, so it cannot say which strategies judge rightly.");
    } else if (cold.isPresent()) {
      return List.of(
          "This run cannot name the cheapest strategy: "
              + cold.get().subject()
              + " did not warm up, or has begun to allocate. Measure again on a quiet machine.",
          shortcuts());
    } else if (right.isEmpty()) {
      return List.of(
          "No strategy that was timed follows the reference's rule and kept to it.", shortcuts());
    }
    return Stream.of(choice(right), speed(right.get(0)), shortcuts())
        .filter(s -> !s.isEmpty())
        .toList();
  }

  /**
   * A shortcut can be lucky on a few streams, so only those that aim at the rule are candidates.
   */
  private boolean isRight(String name) {
    boolean aims =
        name.equals(Names.EXACT)
            || name.equals(Names.REFERENCE)
            || results.plugin(name).isPresent();
    Tally tally = tally(name);
    return aims && tally.outcomes().size() == results.fidelity().size() && tally.misjudged() == 0;
  }

  private String choice(List<String> right) {
    String best = right.get(0);
    if (right.size() == 1) {
      return best
          + " gave every record the reference's verdict, and is the only such strategy that was timed.";
    }
    List<String> tied =
        right.stream()
            .filter(
                name ->
                    !slice
                        .speedUp(best, name)
                        .filter(ratio -> ratio.interval().low() > 1)
                        .isPresent())
            .toList();
    if (tied.size() > 1) {
      return Text.list(tied)
          + " gave every record the reference's verdict, and this run cannot tell which is cheaper.";
    }
    return results.plugin(best).isPresent()
        ? best
            + " is the cheapest strategy that misjudged nothing here, but only tidemark check tries the edge cases."
        : "Use "
            + best
            + ": it is the cheapest strategy that gives every record the reference's verdict.";
  }

  private String speed(String best) {
    List<String> ratios =
        Stream.concat(
                lead(slice, best, Names.REFERENCE).stream(), overFasterPeer(slice, best).stream())
            .map(Answer::words)
            .toList();
    String worst =
        grid.withRivals().slices().stream()
            .flatMap(each -> overFasterPeer(each, best).stream())
            // A loss that is proven goes before one that may be noise.
            .min(
                Comparator.<Lead, Boolean>comparing(lead -> !(lead.ratio.high() < 1))
                    .thenComparingDouble(lead -> lead.ratio.value()))
            .filter(lead -> !ratios.contains(words(lead)))
            .map(lead -> "; at worst (" + lead.slice.label() + ") it is " + words(lead))
            .orElse("");
    return ratios.isEmpty()
        ? ""
        : "At %s, %s is %s%s."
            .formatted(
                slice.label().replace(" a batch", " records a batch"),
                best,
                Text.list(ratios),
                worst);
  }

  private static Optional<Lead> overFasterPeer(Slice slice, String subject) {
    return Names.PEERS.stream()
        .flatMap(peer -> lead(slice, subject, peer).stream())
        .min(Comparator.comparingDouble(lead -> lead.ratio.value()));
  }

  private static Optional<Lead> lead(Slice slice, String subject, String rival) {
    return slice
        .speedUp(subject, rival)
        .map(Measure::interval)
        .map(ratio -> new Lead(slice, rival, ratio));
  }

  /** Says no more than the interval shows. */
  private static String words(Lead lead) {
    Interval ratio = lead.ratio;
    boolean precise = ratio.high() <= PRECISE * ratio.value();
    if (!(ratio.low() > 1 || ratio.high() < 1)) {
      return (precise ? "about as fast as " : "not shown to be faster or slower than ")
          + lead.rival;
    }
    String times =
        precise
            ? rounded(ratio.value())
            : ratio.low() > 1
                ? "at least " + rounded(ratio.low())
                : "at most " + rounded(ratio.high());
    return times + " times as fast as " + lead.rival;
  }

  private String shortcuts() {
    List<String> extra = new ArrayList<>();
    List<String> missing = new ArrayList<>();
    for (String name : SHORTCUTS) {
      Tally tally = tally(name);
      long missed = tally.sum(Judged::missedLate);
      if (tally.sum(Judged::extraLate) > missed) {
        extra.add(
            name
                + " wrongly calls "
                + rounded(100 * tally.share(Judged::extraLate))
                + "% of all records late");
      } else if (missed > 0) {
        missing.add(
            name
                + (missing.isEmpty() ? " misses " : " ")
                + rounded(100.0 * missed / tally.sum(Judged::referenceLate))
                + "%");
      }
    }
    if (!missing.isEmpty()) {
      extra.add("of the records that are late, " + Text.list(missing));
    }
    String faults = String.join("; ", extra);
    if (tally(Names.REFERENCE).sum(Judged::late) == 0) {
      return "No record was late, so this run cannot show which late records a shortcut misses."
          + (faults.isEmpty() ? "" : " Even so, " + faults + ".");
    }
    return faults.isEmpty()
        ? "No shortcut misjudged a record here, though each can on another stream."
        : "The shortcuts make mistakes: " + faults + ".";
  }

  private static String rounded(double value) {
    return BigDecimal.valueOf(value)
        .round(new MathContext(Math.abs(value - 1) < 0.05 ? 3 : 2))
        .stripTrailingZeros()
        .toPlainString();
  }

  Table table() {
    List<List<String>> rows = new ArrayList<>();
    for (Cell cell : cheapestFirst) {
      Tally tally = tally(cell.subject());
      boolean replayed = !tally.outcomes().isEmpty();
      rows.add(
          List.of(
              cell.subject(),
              cell.cost().interval().text(),
              cell.subject().equals(Names.REFERENCE)
                  ? "1"
                  : Tables.text(slice.speedUp(cell.subject(), Names.REFERENCE)),
              Tables.bytes(cell.bytes()),
              replayed ? Text.count(tally.misjudged()) : Text.NONE,
              replayed ? Text.count(tally.sum(Judged::wronglyLate)) : Text.NONE));
    }
    return new Table(
        "summary",
        "Cost at "
            + slice.label()
            + "; faults over "
            + Text.count(results.fidelity().size(), "replay")
            + (slice.cell(Names.FLINK).isPresent() ? ". " + FidelitySections.FLINK_NOTE : ""),
        List.of("strategy", "ns a batch", "speed-up", "B a batch", "misjudged", "wrongly late"),
        rows);
  }

  private Tally tally(String name) {
    return Tally.of(name, results.fidelity());
  }
}
