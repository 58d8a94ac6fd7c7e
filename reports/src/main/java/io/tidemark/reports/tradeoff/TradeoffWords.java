package io.tidemark.reports.tradeoff;

import io.tidemark.core.text.Text;
import io.tidemark.reports.table.Table;
import io.tidemark.reports.tradeoff.Curves.Setting;
import io.tidemark.simulator.tradeoff.Baselines;
import io.tidemark.simulator.tradeoff.Tradeoff;
import io.tidemark.simulator.tradeoff.TradeoffMeter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Which policy is best where, in a sentence and in tables. */
public final class TradeoffWords {
  /** How the figures are taken. */
  public static final String TERMS =
      "A record is lost if its window has closed, and a window's delay is the clock at its closing minus its end; one that has ended and is still open counts with its wait so far."
          + " A record is late if it is below its own partition's watermark, whose lag is taken after each record."
          + " A score is the delay, or the lag, over that of the least fixed bound that loses no more, so below 1 a policy beats every fixed bound."
          + " There is none where a policy loses more than a bound of 0 does, or where the fixed bound does not wait at all, as when senders' clocks run ahead.";

  private static final double TIE = 0.03;

  private TradeoffWords() {}

  /** Says which policy waits least at the greatest of a few losses, and at the least. */
  public static String headline(Curves curves) {
    if (curves.settings.stream()
        .allMatch(each -> each.mean(Tradeoff.Point::windowsClosed).value() == 0)) {
      return "No window closed, so there is no delay to compare; choose a shorter --window, or an --idle-timeout if a partition is silent.";
    }
    Axes axes = Axes.of(curves).get(0);
    NavigableMap<Double, String> leaders = new TreeMap<>();
    for (double share : TradeoffMeter.LOSSES) {
      leader(curves, axes, share).ifPresent(leader -> leaders.put(share, leader));
    }
    String lost = axes.loss().name();
    if (leaders.isEmpty()) {
      return "No policy was seen to beat a fixed bound with up to 1% " + lost + ".";
    }
    var loose = leaders.lastEntry();
    var strict = leaders.firstEntry();
    String first =
        "Of the settings tried with %s of the records %s, the one with the least %s is %s."
            .formatted(atMost(loose.getKey()), lost, axes.delay().name(), loose.getValue());
    return leaders.size() == 1
        ? first
        : first
            + " With %s %s, it is %s.".formatted(atMost(strict.getKey()), lost, strict.getValue());
  }

  private static String atMost(double share) {
    return share == 0 ? "none" : "at most " + Text.percent(share);
  }

  /** The policy that waits least within a share, and those that come too close to tell apart. */
  private static Optional<String> leader(Curves curves, Axes axes, double share) {
    List<Setting> within =
        curves.settings.stream()
            .filter(each -> axes.loss(each).value() <= share * (double) curves.records)
            .filter(each -> !Double.isNaN(axes.meanWait(each)))
            .sorted(Comparator.comparingDouble(axes::meanWait))
            .toList();
    // Where no fixed bound was tried that loses so little, only the score can tell a good policy.
    if (within.isEmpty()
        || !(within.stream().anyMatch(Setting::isFixed) || axes.score(within.get(0)).value() < 1)) {
      return Optional.empty();
    }
    double least = axes.meanWait(within.get(0));
    List<String> close =
        within.stream()
            .filter(each -> axes.meanWait(each) <= least + TIE * Math.abs(least))
            .map(Setting::policy)
            .distinct()
            .skip(1)
            .toList();
    String tie = " (with " + Text.list(close) + " within " + Text.percent(TIE) + " of it)";
    return Optional.of(within.get(0).policy() + (close.isEmpty() ? "" : tie));
  }

  /** A row for each policy but the yardstick, with the geometric mean over its settings. */
  public static Table scores(String name, Curves curves) {
    List<String> header = new ArrayList<>(List.of("policy", "settings"));
    for (Axes axes : Axes.of(curves)) {
      Stream.of("", "best ", "worst ").forEach(which -> header.add(which + axes.score().name()));
    }
    List<List<String>> rows = new ArrayList<>();
    for (String policy : curves.policies()) {
      List<String> row = new ArrayList<>(List.of(policy, Text.count(curves.of(policy).size())));
      for (Axes axes : Axes.of(curves)) {
        DoubleSummaryStatistics logs =
            curves.of(policy).stream()
                .mapToDouble(each -> Math.log(axes.score(each).value()))
                .filter(log -> !Double.isNaN(log))
                .summaryStatistics();
        DoubleStream.of(logs.getAverage(), logs.getMin(), logs.getMax())
            .forEach(log -> row.add(logs.getCount() == 0 ? Text.NONE : Text.number(Math.exp(log))));
      }
      if (!policy.equals(Baselines.FIXED.name())) {
        rows.add(row);
      }
    }
    return new Table(
        name,
        "Geometric means over each policy's settings; below 1 it beats every fixed bound",
        header,
        rows,
        1);
  }

  /** A row for each setting. */
  public static Table settings(String name, Curves curves, Predicate<String> policies) {
    List<String> header = new ArrayList<>(List.of("policy", "setting", "value"));
    for (Axes axes : Axes.of(curves)) {
      header.addAll(List.of(axes.loss().name(), axes.delay().name() + ", ms", axes.score().name()));
    }
    List<List<String>> rows = new ArrayList<>();
    for (Setting each : curves.settings) {
      List<String> row = new ArrayList<>(List.of(each.policy(), each.name(), each.shownValue()));
      for (Axes axes : Axes.of(curves)) {
        Stream.of(axes.loss(each), each.mean(axes.delay().figure()), axes.score(each))
            .forEach(figure -> row.add(figure.text()));
      }
      if (policies.test(each.policy())) {
        rows.add(row);
      }
    }
    return new Table(
        name, "Each setting, on " + Text.count(curves.records, "record"), header, rows, 2);
  }
}
