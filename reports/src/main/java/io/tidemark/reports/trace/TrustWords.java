package io.tidemark.reports.trace;

import io.tidemark.advisor.Setting;
import io.tidemark.advisor.Trust.Holdout;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.reports.table.Columns;
import io.tidemark.reports.table.Table;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** How far the advice can be trusted, in sentences. */
record TrustWords(Setting setting, BigDecimal maxLate, long records) {
  private static final int FEWEST_WINDOWS = 10;
  private static final int STEADY_WITHIN = 2;

  /** The one sentence that matters most. */
  String risk() {
    return shortness().orElseGet(() -> holdout(setting.trust().holdout()));
  }

  List<String> lines() {
    List<String> lines = new ArrayList<>();
    shortness().ifPresent(lines::add);
    if (maxLate.signum() == 0) {
      lines.add(
          "No trace can show that nothing is ever lost: this bound covers the worst of its records, and a longer one may hold a worse.");
    }
    List<Long> stretches = setting.trust().stretchBounds();
    if (!stretches.isEmpty()) {
      lines.add(range(stretches));
    }
    if (!isTooShort()) {
      lines.add(holdout(setting.trust().holdout()));
    }
    return lines;
  }

  boolean isTooShort() {
    return shortness().isPresent();
  }

  private Optional<String> shortness() {
    long wanted = setting.trust().recordsWanted();
    if (maxLate.signum() > 0 && records < wanted) {
      return Optional.of(
          "The trace is too short for %s: fewer than ten of its records decide the bound. It takes at least %s."
              .formatted(Text.percent(maxLate), Text.count(wanted, "record")));
    }
    long windows = setting.windowsSpanned();
    return windows >= FEWEST_WINDOWS
        ? Optional.empty()
        : Optional.of(
            "The trace is too short for these windows: its watermark spans %s, and records are lost only where one ends. Record at least %d."
                .formatted(windows == 0 ? "less than one" : windows, FEWEST_WINDOWS));
  }

  private String range(List<Long> stretches) {
    long least = Collections.min(stretches);
    long greatest = Collections.max(stretches);
    String each = "Fitted on each of " + stretches.size() + " equal stretches of the trace, ";
    if (least == greatest) {
      return each + "the bound is " + bound(least) + " every time.";
    }
    return each
        + "the bound ranges from %s to %s".formatted(bound(least), bound(greatest))
        + (greatest / STEADY_WITHIN > setting.job().boundMillis()
            ? "; stretch %d needs the most. The target is met over the whole trace, not all the time."
                .formatted(stretches.indexOf(greatest) + 1)
            : ".");
  }

  private String holdout(Holdout holdout) {
    String fitted =
        "Fitted on the first half alone the bound is " + bound(holdout.maxLatenessMillis());
    String part = Text.part(holdout.late(), holdout.records());
    String cost =
        setting.job().drops()
            ? "loses %s of the second half: "
            : "makes %s of the second half late: ";
    return fitted
        + ", which "
        + cost.formatted(part)
        + (holdout.holds() ? "within the target." : "over the target, so leave a margin.");
  }

  private static String bound(long millis) {
    return millis == Long.MAX_VALUE ? "endless" : Durations.both(millis);
  }

  Table stretches() {
    List<Long> bounds = setting.trust().stretchBounds();
    return new Columns<Integer>()
        .count("stretch", i -> i + 1)
        .count("first record", i -> records * i / bounds.size() + 1)
        .countIfKnown(
            "least bound, ms", i -> Optional.of(bounds.get(i)).filter(b -> b != Long.MAX_VALUE))
        .table(
            "stretches", "The bound for each stretch", IntStream.range(0, bounds.size()).boxed());
  }
}
