package io.tidemark.traces.column;

import io.tidemark.core.text.Text;
import io.tidemark.traces.time.TextTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** Notices a time that is spread over several columns, of which only a part is read. */
record SplitTimes(ColumnSample sample, ZoneId assumed) {
  private static final Set<String> REGIONS = ZoneId.getAvailableZoneIds();
  private static final Pattern OFFSET =
      Pattern.compile("(UTC|GMT)?[-+](\\d\\d:\\d\\d|[01]\\d[034][05])|(UTC|GMT)[-+]\\d\\d?");
  private static final Pattern UTC = Pattern.compile("Z|(Etc/)?(UTC|GMT)|[-+]?0+(:00)?");
  private static final Pattern ZONE_NAME =
      Pattern.compile("(?i)(.*[-_. ])?(tz|time.?zone|(utc|gmt|tz|zone).?offset)");
  private static final Pattern FRACTION_NAME =
      Pattern.compile(
          "(?i)(.*\\.)?(.*(time|stamp|ts|tv|frac|sub|event)[-_ ]?)?"
              + "((nano|micro|milli)(s|secs?|seconds?)?|[num]s(ecs?)?)");

  /** Returns a sentence for each part that seems left out, given the column's first times. */
  List<String> warnings(RowTime column, List<Long> times) {
    if (times.isEmpty()) {
      return List.of();
    }
    List<String> found = new ArrayList<>();
    String name = Text.quote(column.name());
    String joined = column.name().replace(" + ", "+") + "+";
    List<String> texts = column.firstTexts();
    if (texts.stream().allMatch(TextTime::isBareDate)) {
      found.add(
          String.format(
              "Column %s holds dates alone, so disorder within a day is not seen. If the time of"
                  + " day is in a column C, say --time-column %s and give the pattern of both, with"
                  + " a space between, in --time-format.",
              name, Text.quote(joined + "C")));
    }
    if (texts.stream().map(TextTime::recognise).allMatch(t -> t != null && t.zone().isEmpty())) {
      for (String other : beside(column, this::holdsOtherZones)) {
        found.add(
            leftOut(
                name,
                "names no zone, but stands",
                other,
                "say --time-column " + Text.quote(joined + other)));
      }
    }
    if (times.stream().allMatch(time -> time % 1000 == 0)) {
      for (String other : beside(column, this::holdsFractions)) {
        found.add(leftOut(name, "holds whole seconds", other, "join the two in one column"));
      }
    }
    return found;
  }

  private List<String> beside(RowTime column, IntPredicate kind) {
    return sample
        .columns(other -> !column.columns().contains(other) && !sample.values(other).isEmpty())
        .filter(kind::test)
        .map(sample.names::get)
        .limit(1)
        .toList();
  }

  /** One zone throughout is no news if it is UTC, or if the user has named a zone. */
  private boolean holdsOtherZones(int column) {
    List<String> zones = sample.texts(column).stream().distinct().toList();
    boolean settled =
        assumed.equals(ZoneOffset.UTC)
            ? zones.stream().allMatch(UTC.asMatchPredicate())
            : zones.size() == 1;
    return !settled
        && (ZONE_NAME.matcher(sample.names.get(column)).matches()
            || zones.stream().allMatch(SplitTimes::isZone));
  }

  /** Zone ids without a slash include names of countries, which prove nothing. */
  private static boolean isZone(String text) {
    return OFFSET.matcher(text).matches()
        || UTC.matcher(text).matches()
        || (text.contains("/") && REGIONS.contains(text));
  }

  private boolean holdsFractions(int column) {
    return FRACTION_NAME.matcher(sample.names.get(column)).matches()
        && sample.first(column, 100).stream().allMatch(text -> text.matches("\\d{1,9}"));
  }

  private static String leftOut(String column, String sign, String other, String remedy) {
    return "Column %s %s beside %s, which is not read. If it is part of the time, %s."
        .formatted(column, sign, Text.quote(other), remedy);
  }
}
