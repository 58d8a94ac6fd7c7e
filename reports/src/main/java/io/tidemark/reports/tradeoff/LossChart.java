package io.tidemark.reports.tradeoff;

import io.tidemark.core.text.Text;
import io.tidemark.reports.chart.ChartStyle;
import io.tidemark.reports.chart.Figure;
import io.tidemark.reports.chart.LinePlot;
import io.tidemark.reports.chart.LinePlot.Point;
import io.tidemark.reports.chart.Scale;
import io.tidemark.reports.chart.SeriesStyles;
import io.tidemark.reports.stats.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Loss against delay, or late records against lag: a line for each policy. */
public final class LossChart {
  /** Where a loss of 0 stands on the logarithmic axis, in records. */
  private static final double NONE = 0.5;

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
    LinePlot plot =
        new LinePlot(
            (axes == Axes.WINDOWS ? "Loss against delay" : "Late records against lag")
                + (stream.isEmpty() ? "" : ": " + stream),
            new Scale(axes.waitName + ", s", true, millis -> ChartStyle.tick(millis / 1000)),
            new Scale(axes.lossName + " records", true, Text::percent));
    SeriesStyles styles = SeriesStyles.of(curves.policies());
    for (String policy : curves.policies()) {
      List<Point> points = new ArrayList<>();
      for (Curves.Setting setting : curves.of(policy)) {
        if (axes.scores(setting)) {
          Interval share =
              setting.mean(axes.loss).map(lost -> Math.max(NONE, lost) / (double) curves.records);
          points.add(
              new Point(setting.mean(axes.wait).value(), share.value(), share.low(), share.high()));
        }
      }
      plot.add(policy, styles.get(policy), points);
    }
    return plot.figure(
        axes.id + (stream.isEmpty() ? "" : "-" + Text.fileName(stream)),
        "Each point is a setting that has a score. Lower and further left is better. A count of 0 is drawn as half a record"
            + (curves.seeds > 1
                ? ", and a bar is the 95% interval over " + curves.seeds + " seeds."
                : "."));
  }
}
