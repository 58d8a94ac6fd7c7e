package io.tidemark.reports.tradeoff;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.core.Parameter;
import io.tidemark.reports.stats.Interval;
import io.tidemark.reports.table.Table;
import io.tidemark.reports.tradeoff.Curves.Setting;
import io.tidemark.simulator.tradeoff.Tradeoff.Point;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every figure of every setting, unrounded, under the same names in JSON and in a table. */
public final class PointList {
  private static final List<String> SETTINGS =
      List.of(Parameter.MAX_LATENESS.name(), Parameter.LATE_SHARE.name());

  private PointList() {}

  /**
   * Adds an object for each setting. Over several seeds a figure is a mean, with its ends beside
   * it.
   */
  public static void fill(ArrayNode points, Curves curves) {
    for (Setting setting : curves.settings) {
      ObjectNode point = points.addObject().put("policy", setting.policy());
      if (SETTINGS.contains(setting.parameter())) {
        point.put(setting.parameter(), plain(setting.value()));
      } else if (!setting.parameter().isEmpty()) {
        point.put("parameter", setting.parameter()).put("value", plain(setting.value()));
      }
      figures(setting)
          .forEach(
              (key, figure) -> {
                point.put(key, plain(figure.value()));
                if (curves.seeds > 1) {
                  point
                      .put(key + "Low", plain(figure.low()))
                      .put(key + "High", plain(figure.high()));
                }
              });
    }
  }

  /** Returns the same as a table. */
  public static Table table(Curves curves) {
    ArrayNode points = JsonNodeFactory.instance.arrayNode();
    fill(points, curves);
    Set<String> keys = new LinkedHashSet<>(List.of("policy", "parameter", "value"));
    keys.addAll(SETTINGS);
    points.forEach(point -> point.fieldNames().forEachRemaining(keys::add));
    List<List<String>> rows =
        points
            .valueStream()
            .map(point -> keys.stream().map(key -> text(point.path(key))).toList())
            .toList();
    return new Table("points", "Every figure, as in the JSON", List.copyOf(keys), rows, 2);
  }

  private static Map<String, Interval> figures(Setting setting) {
    Map<String, Interval> figures = new LinkedHashMap<>();
    figures.put("late", setting.count(Point::late));
    figures.put("lost", setting.count(Point::lost));
    figures.put("windowsClosed", setting.count(Point::windowsClosed));
    figures.put("delayMeanMillis", setting.mean(Point::delayMeanMillis));
    figures.put("delayP50Millis", setting.mean(Point::delayP50Millis));
    figures.put("delayP99Millis", setting.mean(Point::delayP99Millis));
    figures.put("waitMeanMillis", setting.mean(Point::waitMeanMillis));
    figures.put("meanLagMillis", setting.mean(Point::meanLagMillis));
    figures.put("score", Axes.WINDOWS.score(setting));
    figures.put("lagScore", Axes.WATERMARK.score(setting));
    return figures;
  }

  /** A whole number has no point and no exponent. */
  private static @Nullable BigDecimal plain(double value) {
    return Double.isFinite(value)
        ? new BigDecimal(BigDecimal.valueOf(value).stripTrailingZeros().toPlainString())
        : null;
  }

  private static String text(JsonNode value) {
    return value.isNumber() ? value.decimalValue().toPlainString() : value.asText("");
  }
}
