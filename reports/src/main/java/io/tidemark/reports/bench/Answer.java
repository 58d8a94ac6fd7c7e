package io.tidemark.reports.bench;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.Names;
import io.tidemark.jmh.results.StreamFidelity.Judged;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.results.Slice;
import io.tidemark.reports.results.Tally;
import io.tidemark.reports.stats.Interval;
import io.tidemark.reports.stats.Significance;
import io.tidemark.reports.table.Table;
import io.tidemark.strategies.Strategies;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The cheapest strategy that misjudged nothing, how far ahead it is, and what the others lose. */
final class Answer {
  /** The last words of a first sentence that names a strategy. */
  private final Results results;

  private final PeerLead lead;
  private final Slice slice;
  private final List<Cell> cheapestFirst;

  Answer(Results results, PeerLead lead) {
    this.lead = lead;
    this.results = results;
    this.slice = results.grid(Names.BATCH_COST).headline().orElse(new Slice(Map.of(), List.of()));
    this.cheapestFirst =
        slice.cells().stream().sorted(Comparator.comparingDouble(c -> c.cost().value())).toList();
  }

  List<String> sentences() {
    if (cheapestFirst.isEmpty()) {
      return List.of("This run timed no strategy, so it cannot name the cheapest.");
    }
    if (results.fidelity().isEmpty()) {
      return List.of(
          "This run replayed no stream, so it cannot say which strategies judge rightly.");
    }
    List<String> ranked = cheapestFirst.stream().map(Cell::subject).toList();
    List<String> faultless = ranked.stream().filter(this::isFaultless).toList();
    List<String> sentences = new ArrayList<>();
    if (faultless.isEmpty()) {
      sentences.add(
          ranked.stream().anyMatch(results::isApproximate)
              ? "None of the strategies that were timed both aims at the reference's verdicts and gave them on every stream."
              : "None of the strategies that were timed judged every stream rightly.");
      ranked.forEach(name -> faults(name, "").ifPresent(sentences::add));
      return sentences;
    }
    String best = faultless.get(0);
    long timed = ranked.stream().filter(name -> !name.equals(Names.FLOOR)).count();
    boolean allTimed =
        ranked.containsAll(Strategies.names())
            && results.plugins().stream().allMatch(plugin -> ranked.contains(plugin.name()));
    String field = allTimed ? "" : " of the " + timed + " timed";
    List<String> cheaperOnes = ranked.subList(0, ranked.indexOf(best));
    // The terminal shows the first entry alone, so the caveats belong in it.
    String caveat =
        faultless.stream()
            .skip(1)
            .findFirst()
            .flatMap(next -> tie(best, next))
            .map(tie -> " " + tie)
            .orElse("");
    String range = lead.headline().map(text -> " " + text).orElse("");
    sentences.add(best + " is the cheapest strategy" + field + " that misjudged nothing.");
    Optional.of((unproven(best) + caveat + range).strip())
        .filter(more -> !more.isEmpty())
        .ifPresent(sentences::add);
    sentences.add(standing(best));
    int before = sentences.size();
    for (String cheaper : cheaperOnes) {
      Interval ahead = slice.speedUp(cheaper, best).orElseThrow().interval();
      faults(cheaper, " is " + ahead.text() + " times as fast as " + best + ", but")
          .ifPresent(sentences::add);
    }
    if (sentences.size() == before) {
      sentences.add("No other strategy was cheaper in this setting.");
    }
    return sentences;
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

  private boolean isFaultless(String name) {
    Tally tally = tally(name);
    return tally.outcomes().size() == results.fidelity().size() && tally.misjudged() == 0;
  }

  private String unproven(String best) {
    return results.plugin(best).isPresent()
        ? " It is a plug-in, and these streams lack the edge cases that tidemark check tries."
        : "";
  }

  private String standing(String best) {
    List<String> ratios = new ArrayList<>();
    for (String rival : Stream.concat(Stream.of(Names.REFERENCE), Names.PEERS.stream()).toList()) {
      slice
          .speedUp(best, rival)
          .ifPresent(r -> ratios.add(r.interval().text() + " times as fast as " + rival));
    }
    String floor =
        slice
            .speedUp(Names.FLOOR, best)
            .map(
                r ->
                    " That is "
                        + r.interval().text()
                        + " times the cost of only reading the batch.")
            .orElse("");
    String verdicts =
        best.equals(Names.REFERENCE)
            ? " It is the reference, whose verdicts count as right."
            : " Its verdicts were the reference's on all %s records of %s."
                .formatted(
                    Text.count(tally(best).records()),
                    Text.count(results.fidelity().size(), "replay"));
    return "At %s, it costs %s ns a batch%s.%s%s"
        .formatted(
            slice.label(),
            Tables.text(slice.cost(best)),
            ratios.isEmpty() ? "" : " and is " + Text.list(ratios),
            floor,
            verdicts);
  }

  private Optional<String> tie(String best, String next) {
    return slice
        .speedUp(best, next)
        .filter(ratio -> !(ratio.pValue() < Significance.LEVEL))
        .map(r -> "This run cannot tell its cost from that of " + next + ", which was right too.");
  }

  private Optional<String> faults(String name, String opening) {
    Tally tally = tally(name);
    if (results.isApproximate(name)) {
      return Optional.of(
          name + opening + " follows another rule, and is scored by loss against delay.");
    }
    if (tally.outcomes().isEmpty()) {
      return Optional.of(name + opening + " was not replayed.")
          .filter(s -> !name.equals(Names.FLOOR));
    }
    if (tally.misjudged() == 0) {
      return Optional.of(name + opening + " was not replayed on every stream.");
    }
    long wrongly = tally.sum(Judged::wronglyLate);
    long early = tally.sum(Judged::extraLate) - wrongly;
    long missed = tally.sum(Judged::missedLate);
    List<String> faults = new ArrayList<>();
    if (wrongly > 0) {
      faults.add("judged " + Text.count(wrongly) + " records late that were within the bound");
    }
    if (missed > 0) {
      faults.add("let " + Text.count(missed) + " late records pass");
    }
    if (early > 0) {
      faults.add(
          "judged late " + Text.count(early) + " beyond the bound that the reference passes");
    }
    return Optional.of(
        "%s%s %s (on %s of %s)."
            .formatted(
                name,
                opening,
                Text.list(faults),
                tally.faultyStreams(),
                Text.count(tally.outcomes().size(), "replay")));
  }

  private Tally tally(String name) {
    return Tally.of(name, results.fidelity());
  }
}
