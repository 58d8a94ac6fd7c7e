package io.tidemark.reports.tradeoff;

import io.tidemark.core.Parameter;
import io.tidemark.core.text.Text;
import io.tidemark.reports.stats.Interval;
import io.tidemark.simulator.tradeoff.Baselines;
import io.tidemark.simulator.tradeoff.Tradeoff;
import io.tidemark.simulator.tradeoff.Tradeoff.Point;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The points of one stream, or of several seeds, by policy and setting. Immutable. */
public final class Curves {
  /** One policy at one setting, with its point on each seed. */
  record Setting(List<Point> seeds) {
    String policy() {
      return seeds.get(0).policy();
    }

    boolean isFixed() {
      return policy().equals(Baselines.FIXED.name());
    }

    String parameter() {
      return seeds.get(0).parameter();
    }

    double value() {
      return seeds.get(0).value();
    }

    /** The mean over the seeds, which is NaN if any lacks the figure. */
    Interval mean(Function<Point, @Nullable Number> figure) {
      return Interval.ofMean(
          seeds.stream().mapToDouble(point -> orNaN(figure.apply(point))).toArray());
    }

    /** A count's interval stops at 0. */
    Interval count(Function<Point, @Nullable Number> figure) {
      return mean(figure).map(value -> Math.max(0, value));
    }

    String name() {
      return parameter().equals(Parameter.MAX_LATENESS.name())
          ? "bound, ms"
          : aims() ? "late share, %" : parameter();
    }

    String shownValue() {
      return parameter().isEmpty() ? "" : Text.number(aims() ? 100 * value() : value());
    }

    private boolean aims() {
      return parameter().equals(Parameter.LATE_SHARE.name());
    }
  }

  final List<Setting> settings;
  public final long records;
  public final long capMillis;
  public final int seeds;

  /** Takes the same policies and settings, measured on each seed. */
  public Curves(List<Tradeoff> bySeed) {
    Map<List<Object>, List<Point>> points = new LinkedHashMap<>();
    for (Tradeoff seed : bySeed) {
      for (Point point : seed.points()) {
        points
            .computeIfAbsent(List.of(point.policy(), point.value()), key -> new ArrayList<>())
            .add(point);
      }
    }
    seeds = bySeed.size();
    settings =
        points.values().stream().filter(own -> own.size() == seeds).map(Setting::new).toList();
    records = bySeed.get(0).timedRecords();
    capMillis = bySeed.get(0).capMillis();
  }

  /** Returns the policies' names, in the order in which they were measured. */
  public List<String> policies() {
    return settings.stream().map(Setting::policy).distinct().toList();
  }

  List<Setting> of(String policy) {
    return settings.stream().filter(setting -> setting.policy().equals(policy)).toList();
  }

  boolean hasWindows() {
    return settings.stream().anyMatch(setting -> setting.seeds.get(0).lost() != null);
  }

  static double orNaN(@Nullable Number figure) {
    return figure == null ? Double.NaN : figure.doubleValue();
  }
}
