package io.tidemark.reports.bench;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.Names;
import io.tidemark.jmh.results.StreamFidelity.Judged;
import io.tidemark.reports.chart.ChartStyle;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.results.Grid;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.results.Slice;
import io.tidemark.reports.results.Tally;
import io.tidemark.reports.stats.Interval;
import io.tidemark.reports.stats.Significance;
import io.tidemark.reports.table.Table;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Which strategy to use, how much faster it is, what the shortcuts get wrong, and what may put that
 * in doubt.
 */
final class Answer {
  private static final List<String> SHORTCUTS =
      List.of(Names.BATCH_MAX, Names.SAMPLED, Names.EPOCH, Names.CONDITIONAL);

  /** A ratio is given as one number only if its interval ends within this factor of it. */
  private static final double PRECISE = 1.25;

  /** An interval that reaches this far above its value hides the differences that matter. */
  static final double NOISY = 0.10;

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
    Optional<String> cold =
        results.cells().stream()
            .filter(cell -> cheapestFirst.isEmpty() || cell.setting().equals(slice.setting()))
            .filter(Cell::cold)
            .map(Cell::subject)
            .filter(this::isRight)
            .findFirst();
    List<String> right = cheapestFirst.stream().map(Cell::subject).filter(this::isRight).toList();
    if (results.fidelity().isEmpty()) {
      return List.of(
          "This run replayed no stream, so it cannot say which strategies judge rightly.");
    } else if (cold.isPresent()) {
      return List.of(
          "This run cannot name the cheapest strategy: "
              + cold.get()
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
    boolean aims = name.equals(Names.REFERENCE) || results.isExactOrPlugin(name);
    Tally tally = tally(name);
    return aims && tally.outcomes().size() == results.fidelity().size() && tally.misjudged() == 0;
  }

  private String choice(List<String> right) {
    String best = right.get(0);
    if (right.size() == 1) {
      return best
          + " gave every record the reference's verdict, and is the only such strategy that was timed.";
    }
    List<String> tied = new ArrayList<>(right);
    tied.removeIf(
        name -> slice.speedUp(best, name).filter(r -> r.interval().low() > 1).isPresent());
    if (tied.size() > 1) {
      return Text.list(tied)
          + " gave every record the reference's verdict, and this run cannot tell which is cheaper.";
    }
    String form =
        results.plugin(best).isPresent()
            ? "%s is the cheapest strategy that misjudged nothing here, but only tidemark check tries the edge cases."
            : "Use %s: it is the cheapest strategy that gives every record the reference's verdict.";
    return form.formatted(best);
  }

  private String speed(String best) {
    List<String> ratios =
        Stream.of(lead(slice, best, Names.REFERENCE), overFasterPeer(slice, best))
            .flatMap(Optional::stream)
            .map(Answer::words)
            // In first place, "at least" would be read as covering both.
            .sorted(Comparator.comparing(words -> words.startsWith("at ")))
            .toList();
    String worst =
        grid.withRivals().slices().stream()
            .flatMap(each -> overFasterPeer(each, best).stream())
            // A loss that is proven goes before one that may be noise.
            .min(
                Comparator.<Lead, Boolean>comparing(lead -> !(lead.ratio.high() < 1))
                    .thenComparingDouble(lead -> lead.ratio.value()))
            .filter(lead -> !ratios.contains(words(lead)))
            .filter(lead -> results.cells().stream().noneMatch(Cell::cold))
            .map(lead -> "; at worst (" + lead.slice.label() + ") it is " + words(lead))
            .orElse("");
    String setting =
        slice
            .label()
            .replace(" a batch", " records a batch")
            .replace(", trace", " of the recording");
    return ratios.isEmpty()
        ? ""
        : "At %s, %s is %s%s.".formatted(setting, best, Text.list(ratios), worst);
  }

  private static Optional<Lead> overFasterPeer(Slice slice, String subject) {
    return Names.PEERS.stream()
        .flatMap(peer -> lead(slice, subject, peer).stream())
        .min(Comparator.comparingDouble(lead -> lead.ratio.value()));
  }

  private static Optional<Lead> lead(Slice slice, String subject, String rival) {
    return slice.speedUp(subject, rival).map(ratio -> new Lead(slice, rival, ratio.interval()));
  }

  /** Says no more than the interval shows. */
  private static String words(Lead lead) {
    Interval ratio = lead.ratio;
    boolean precise = ratio.high() <= PRECISE * ratio.value();
    if (!(ratio.low() > 1 || ratio.high() < 1)) {
      return (precise ? "about as fast as " : "not shown to be faster or slower than ")
          + lead.rival;
    }
    String end =
        ratio.low() > 1 ? "at least " + rounded(ratio.low()) : "at most " + rounded(ratio.high());
    return (precise ? rounded(ratio.value()) : end) + " times as fast as " + lead.rival;
  }

  private String shortcuts() {
    List<String> extra = new ArrayList<>();
    List<String> missing = new ArrayList<>();
    for (String name : SHORTCUTS) {
      Tally tally = tally(name);
      long missed = tally.sum(Judged::missedLate);
      if (tally.sum(Judged::extraLate) > missed) {
        String percent = rounded(100 * tally.share(Judged::extraLate));
        extra.add(name + " wrongly calls " + percent + "% of all records late");
      } else if (missed > 0) {
        String percent = rounded(100.0 * missed / tally.sum(Judged::referenceLate));
        missing.add(name + (missing.isEmpty() ? " misses " : " ") + percent + "%");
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
    String replays = Text.count(results.fidelity().size(), "replay");
    String note = slice.cell(Names.FLINK).isPresent() ? ". " + FidelitySections.FLINK_NOTE : "";
    return new Table(
        "summary",
        "Cost at " + slice.label() + "; faults over " + replays + note,
        List.of("strategy", "ns a batch", "speed-up", "B a batch", "misjudged", "wrongly late"),
        rows);
  }

  private Tally tally(String name) {
    return Tally.of(name, results.fidelity());
  }

  /** Says when a run is too short or too noisy to tell, or a plug-in is not what it claims. */
  static List<String> warnings(Results results) {
    List<String> warnings = new ArrayList<>(brokenClaims(results));
    List<Cell> cells = results.cells();
    BiConsumer<Predicate<Cell>, String> warn =
        (test, form) -> {
          List<Cell> some = cells.stream().filter(test).toList();
          if (!some.isEmpty()) {
            String share = some.size() + " of " + Text.count(cells.size(), "benchmark");
            warnings.add(form.formatted(share, some.get(0).label()));
          }
        };
    warn.accept(
        Cell::cold,
        "%s did not warm up and decide nothing, such as %s. The compiler never rested, or code that allocates only while it is cold still did.");
    warn.accept(
        cell -> cell.forks().isEmpty() && !cell.cold(), "No usable score for %s, such as %s.");
    warn.accept(
        cell -> cell.forks().size() == 1,
        "Too short to tell: one fork, and so no interval, for %s.");
    warn.accept(
        cell -> cell.forks().size() > 1 && cell.forks().size() < Significance.ENOUGH_FORKS,
        "Too short to tell small differences: fewer than "
            + Significance.ENOUGH_FORKS
            + " forks for %s.");
    if (cells.stream().anyMatch(cell -> cell.pairing().isPresent())) {
      noisyHeadline(results).ifPresent(warnings::add);
    } else {
      warn.accept(
          cell -> cell.cost().resolution(Significance.LEVEL) > NOISY,
          "Too noisy to tell differences under 10%% for %s, such as %s.");
    }
    if ("scalar".equals(results.environment().get("kernel"))) {
      warnings.add(
          "The Vector API was not available, so these are the costs of the scalar kernel.");
    }
    if (results.stress().filter(stress -> stress.status().equals("failed")).isPresent()) {
      warnings.add("The concurrency checks failed.");
    }
    if (!ChartStyle.canDraw()) {
      warnings.add(
          "No charts: Java found no font. Install fontconfig and a font, then run report.");
    }
    return warnings;
  }

  /** Paired costs swing with the machine while their ratios hold, so only the ratios count. */
  private static Optional<String> noisyHeadline(Results results) {
    Optional<String> size =
        results.grid(Names.BATCH_COST).headline().map(slice -> slice.param(Names.BATCH_SIZE));
    List<SpeedUp> headline =
        SpeedUp.overYardsticks(results, Names.EXACT)
            .filter(each -> each.subject().benchmark().equals(Names.BATCH_COST))
            .filter(each -> size.equals(Optional.of(each.subject().param(Names.BATCH_SIZE))))
            .toList();
    List<SpeedUp> noisy = headline.stream().filter(each -> each.reach() > NOISY).toList();
    String some = noisy.size() + " of " + Text.count(headline.size(), "headline ratio");
    String form =
        "Too noisy to tell differences under 10%% for %s. The widest interval is that of %s over %s (%s).";
    return noisy.stream()
        .max(Comparator.comparingDouble(SpeedUp::reach))
        .map(
            w ->
                form.formatted(
                    some, w.subject().label(), w.rival().subject(), Text.change(w.reach())));
  }

  /** A sentence for each strategy that claims the reference's verdicts and does not give them. */
  private static List<String> brokenClaims(Results results) {
    String form =
        "%s claims the reference's verdicts, but misjudged %s. tidemark check finds a smallest case.";
    return Tally.of(results.fidelity()).stream()
        .filter(tally -> results.isExactOrPlugin(tally.name()) && tally.misjudged() > 0)
        .map(tally -> form.formatted(tally.name(), Text.count(tally.misjudged(), "record")))
        .toList();
  }
}
