package io.tidemark.reports.tradeoff;

import io.tidemark.core.text.Text;
import io.tidemark.reports.chart.ChartStyle;
import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.chart.LinePlot;
import io.tidemark.reports.chart.LinePlot.Point;
import io.tidemark.reports.chart.Scale;
import io.tidemark.reports.chart.SeriesStyle;
import io.tidemark.reports.stats.Interval;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Loss against delay, or late records against lag: a line for each policy. */
public final class LossChart {
  /** Where a loss of 0 stands on the logarithmic axis, in records. */
  private static final double NONE = 0.5;

  /** A point this many times outside the fixed bounds would squeeze all the curves. */
  private static final double MARGIN = 4;

  private LossChart() {}

  /**
   * Returns the charts that can be drawn, the more telling first.
   *
   * @param stream ends each title and file name, unless it is empty
   */
  public static List<Figure> draw(String stream, Curves curves) {
    return Axes.of(curves).stream().flatMap(axes -> draw(stream, curves, axes).stream()).toList();
  }

  private static Optional<Figure> draw(String stream, Curves curves, Axes axes) {
    DoubleSummaryStatistics fixed =
        curves.settings.stream()
            .filter(Curves.Setting::isFixed)
            .mapToDouble(axes::meanWait)
            .filter(wait -> wait > 0)
            .summaryStatistics();
    boolean logarithmic =
        fixed.getCount() > 1 || curves.settings.stream().allMatch(each -> axes.meanWait(each) > 0);
    LinePlot plot =
        new LinePlot(
            axes.title() + (stream.isEmpty() ? "" : ": " + stream),
            new Scale(
                axes.delay().name() + ", s", logarithmic, millis -> ChartStyle.tick(millis / 1000)),
            new Scale(axes.loss().name() + " records", true, Text::percent));
    Function<String, SeriesStyle> styles = SeriesStyle.among(curves.policies());
    Set<String> beyond = new LinkedHashSet<>();
    for (String policy : curves.policies()) {
      List<Point> points = new ArrayList<>();
      for (Curves.Setting setting : curves.of(policy)) {
        double wait = axes.meanWait(setting);
        Interval share =
            axes.loss(setting).map(lost -> Math.max(NONE, lost) / (double) curves.records);
        if (fixed.getCount() > 1
            && !setting.isFixed()
            && (wait < fixed.getMin() / MARGIN || wait > fixed.getMax() * MARGIN)) {
          beyond.add(policy);
        } else {
          points.add(new Point(wait, share.value(), share.low(), share.high()));
        }
      }
      plot.add(policy, styles.apply(policy), points);
    }
    return plot.figure(
        axes.id() + (stream.isEmpty() ? "" : "-" + Text.fileName(stream)),
        "Each point is a setting. Lower and further left is better. A count of 0 is drawn as half a record"
            + (curves.seeds > 1
                ? ", and a bar is the 95% interval over " + curves.seeds + " seeds."
                : ".")
            + (beyond.isEmpty()
                ? ""
                : " Settings of " + Text.list(List.copyOf(beyond)) + " lie beyond the edges."));
  }
}
