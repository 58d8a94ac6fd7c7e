package io.tidemark.reports.trace;

import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.reports.table.Table;
import io.tidemark.simulator.freshness.Freshness;
import java.util.ArrayList;
import java.util.List;

/** What the adaptive bound gained or lost, in sentences and as a table. */
public final class FreshnessWords {
  /** How the figures are taken. */
  public static final String TERMS =
      "Lag is the greatest time so far in the partition minus the watermark, after each timed"
          + " record. So that it can be read there, every strategy gets one record a batch, a"
          + " plug-in too; while it has no watermark it counts as having per-record's first. The"
          + " fixed bounds have a minAdvance of 0, so their lag is the bound. The matching bound is"
          + " the least fixed one that makes no more records late.";

  /** From here on the cap sets the bound for the first records. */
  private static final long GENEROUS_CAP_MILLIS = 1024 * 10_000;

  /** Below this share of the records, standing at the cap is only how a stream opens. */
  private static final double NOTABLY_AT_CAP = 0.01;

  private FreshnessWords() {}

  /** The figures of each strategy, and of the best fixed bound. */
  public static Table table(String name, String title, Freshness found) {
    List<List<String>> rows = new ArrayList<>();
    found.points().forEach(point -> rows.add(row(point, found)));
    long best = found.bestFixed().maxLatenessMillis();
    rows.add(
        row(
            new Freshness.Point("best fixed bound", found.bestFixed().late(), (double) best, best),
            found));
    return new Table(
        name,
        title,
        List.of(
            "strategy",
            "late",
            "late share",
            "mean lag, ms",
            "over best fixed",
            "matching bound, ms"),
        rows,
        /* nameColumns= */ 1);
  }

  private static List<String> row(Freshness.Point point, Freshness found) {
    long best = found.bestFixed().maxLatenessMillis();
    return List.of(
        point.name(),
        Text.count(point.late()),
        Text.share(point.late(), Math.max(1, found.timedRecords())),
        Text.number(point.meanLagMillis()),
        best == 0 ? Text.NONE : Text.number(point.meanLagMillis() / (double) best),
        Text.count(point.matchingBoundMillis()));
  }

  /** Whether it kept to the target, how it compares with hindsight, and whether the cap bound. */
  public static List<String> sentences(Freshness found) {
    if (found.timedRecords() == 0) {
      return List.of("The adaptive bound had no timed record to judge.");
    }
    Freshness.Point adaptive = found.adaptive();
    return List.of(
        "Late under the adaptive bound: %s, %s the target of %s, at a mean lag of %s."
            .formatted(
                Text.part(adaptive.late(), found.timedRecords()),
                adaptive.late() <= found.allowedLate() ? "within" : "above",
                Text.percent(found.lateShare()),
                Durations.rough(adaptive.meanLagMillis())),
        hindsight(found),
        cap(found));
  }

  private static String hindsight(Freshness found) {
    long best = found.bestFixed().maxLatenessMillis();
    double gain = (double) best - found.adaptive().meanLagMillis();
    String fixed = "The best fixed bound in hindsight is " + Durations.both(best);
    if (found.adaptive().late() > found.allowedLate()) {
      return fixed + ", and keeps to the target.";
    }
    return gain == 0
        ? fixed + ", with the same lag."
        : "%s; the adaptive watermark is %s %s."
            .formatted(
                fixed, Durations.rough(Math.abs(gain)), gain > 0 ? "fresher" : "further behind");
  }

  private static String cap(Freshness found) {
    String cap = "The cap, maxLateness " + Durations.exact(found.capMillis());
    String beyond = Text.part(found.beyondCap(), found.timedRecords());
    if (found.beyondCap() > found.allowedLate()) {
      return "%s, was binding: the records beyond it alone are %s. Raise it to keep to the target."
          .formatted(cap, beyond);
    }
    if ((double) found.recordsAtCap() >= NOTABLY_AT_CAP * (double) found.timedRecords()) {
      return "%s, was binding for %s of the records. Beyond it: %s."
          .formatted(cap, Text.share(found.recordsAtCap(), found.timedRecords()), beyond);
    }
    return found.capMillis() > GENEROUS_CAP_MILLIS
        ? cap
            + ", was not binding. A lower one would narrow the opening bound, and so the mean lag."
        : cap + ", was not binding.";
  }
}
