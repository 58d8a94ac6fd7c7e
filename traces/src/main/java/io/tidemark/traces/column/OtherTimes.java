package io.tidemark.traces.column;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.traces.column.ColumnSample.Value;
import io.tidemark.traces.column.TraceColumn.Origin;
import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.time.EpochNumber;
import io.tidemark.traces.time.TextTime;
import io.tidemark.traces.time.TimeSpelling;
import io.tidemark.traces.time.Years;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Compares a sample's column of times with its other columns, which may hold other times, or a part
 * of the same one.
 */
final class OtherTimes {
  private static final TimeSpelling UNASKED = TimeSpelling.of(ReadOptions.defaults());
  private static final int LOOKED_AT = 20;
  private static final long SAME_MOMENT_MILLIS = 100;

  /** Binary, in base64, or text with enough digits for a time. */
  private static final Pattern MAY_HIDE_A_TIME =
      Pattern.compile("(?s).*[\\p{Cc}\\uFFFD&&[^\\s]].*|(?=.*\\d)[\\w+/=]{16,}|(\\D*+\\d){6}.*");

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

  private final ColumnSample sample;
  private final RowTime time;
  private @Nullable Map<Long, Long> timeByLine;

  OtherTimes(ColumnSample sample, RowTime time) {
    this.sample = sample;
    this.time = time;
  }

  /** For a trace whose event time is Kafka's timestamp. */
  KafkaTime inPayloads() {
    Envelope envelope = sample.envelope;
    boolean logAppend = isLogAppend();
    List<Integer> payload =
        sample.columns(column -> envelope.describe(column).origin() == Origin.KAFKA_VALUE).toList();
    boolean unread =
        payload.size() == 1
            && envelope.describe(payload.get(0)).path().isEmpty()
            && sample.texts(payload.get(0)).stream()
                .filter(text -> !text.equals("{}"))
                .anyMatch(MAY_HIDE_A_TIME.asMatchPredicate());
    return payload.stream()
        .filter(column -> holdsTimes(column, isNamedLikeATime(column)) && apart(column) > 0)
        .min(Comparator.comparing(column -> !isNamedLikeATime(column)))
        .map(column -> new KafkaTime(logAppend, envelope.describe(column), apart(column), false))
        .orElse(new KafkaTime(logAppend, null, 0, unread));
  }

  /** How far a column is from the event time at most. The same moment in whole seconds is not. */
  private long apart(int column) {
    long greatest = 0;
    for (Map.Entry<Long, Long> other : byLine(unasked(column)).entrySet()) {
      long own = ownTimes().getOrDefault(other.getKey(), other.getValue());
      long apart = Math.abs(other.getValue() - own);
      boolean cut = apart < 1000 && Math.min(own, other.getValue()) % 1000 == 0;
      greatest = cut ? greatest : Math.max(greatest, apart);
    }
    return greatest;
  }

  /** The columns whose times come soon after the event's. */
  List<RowTime> couldBeArrivals() {
    return sample
        .columns(column -> !time.columns().contains(column) && holdsTimes(column, true))
        .map(this::unasked)
        .filter(this::comesSoonAfter)
        .toList();
  }

  private boolean comesSoonAfter(RowTime column) {
    Map<Long, Long> times = byLine(column);
    long soonAfter =
        times.entrySet().stream()
            .mapToLong(row -> row.getValue() - ownTimes().getOrDefault(row.getKey(), 0L))
            .filter(lag -> lag >= -Durations.MINUTE && lag < 30 * Durations.DAY)
            .count();
    return 10 * soonAfter >= 9L * times.size();
  }

  /** A producer's own stamp that keeps close to the event time is only its clock, read again. */
  boolean showsArrivals(int stamp) {
    return apart(stamp) > (isLogAppend() ? 0 : SAME_MOMENT_MILLIS);
  }

  private boolean isLogAppend() {
    return sample.source.isLogAppendTime()
        || holds("tstype", "logappend")
        || holds("timestampType", "1");
  }

  private boolean holds(String name, String value) {
    int column = sample.names.indexOf(name);
    return column >= 0 && sample.texts(column).contains(value);
  }

  private boolean isNamedLikeATime(int column) {
    return ColumnNames.suitsTime(sample.names.get(column));
  }

  /** A date alone is no time here. */
  private boolean holdsTimes(int column, boolean numbersToo) {
    List<String> texts = sample.first(column, LOOKED_AT);
    long times =
        texts.stream()
            .filter(text -> UNASKED.couldBeTime(text) && !TextTime.isBareDate(text))
            .filter(text -> numbersToo || EpochNumber.parse(text) == null)
            .count();
    return 2 * times > texts.size();
  }

  private RowTime unasked(int column) {
    TimeSpelling spelling =
        new TimeSpelling(null, null, time.parser().order(), time.parser().spelling.zone());
    return RowTime.of(sample, List.of(column), spelling, new Years());
  }

  private Map<Long, Long> byLine(RowTime column) {
    Map<Long, Long> times = new LinkedHashMap<>();
    List<Value> values = sample.values(column.columns().get(0));
    List<Long> read = column.times(column.texts());
    for (int i = 0; i < Math.min(values.size(), read.size()); i++) {
      if (read.get(i) != NO_TIME) {
        times.put(values.get(i).line(), read.get(i));
      }
    }
    return times;
  }

  /** Returns a sentence for each part that seems left out, given the column's first times. */
  List<String> partsLeftOut(List<Long> times) {
    if (times.isEmpty()) {
      return List.of();
    }
    List<String> found = new ArrayList<>();
    String name = Text.quote(time.name());
    String joined = time.name().replace(" + ", "+") + "+";
    List<String> texts = time.firstTexts();
    if (texts.stream().allMatch(TextTime::isBareDate)) {
      found.add(
          String.format(
              "Column %s holds dates alone, so disorder within a day is not seen. If the time of"
                  + " day is in a column C, say --time-column %s and give the pattern of both, with"
                  + " a space between, in --time-format.",
              name, Text.quote(joined + "C")));
    }
    if (texts.stream().map(TextTime::recognise).allMatch(t -> t != null && t.zone().isEmpty())) {
      for (String other : beside(this::holdsOtherZones)) {
        found.add(
            leftOut(
                name,
                "names no zone, but stands",
                other,
                "say --time-column " + Text.quote(joined + other)));
      }
    }
    if (times.stream().allMatch(millis -> millis % 1000 == 0)) {
      for (String other : beside(this::holdsFractions)) {
        found.add(leftOut(name, "holds whole seconds", other, "join the two in one column"));
      }
    }
    return found;
  }

  private List<String> beside(IntPredicate kind) {
    return sample
        .columns(other -> !time.columns().contains(other) && !sample.values(other).isEmpty())
        .filter(kind::test)
        .map(sample.names::get)
        .limit(1)
        .toList();
  }

  /** One zone throughout is no news if it is UTC, or if the user has named a zone. */
  private boolean holdsOtherZones(int column) {
    List<String> zones = sample.texts(column).stream().distinct().toList();
    boolean settled =
        time.parser().spelling.zone().equals(ZoneOffset.UTC)
            ? zones.stream().allMatch(UTC.asMatchPredicate())
            : zones.size() == 1;
    return !settled
        && (ZONE_NAME.matcher(sample.names.get(column)).matches()
            || zones.stream().allMatch(OtherTimes::isZone));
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

  private Map<Long, Long> ownTimes() {
    timeByLine = timeByLine == null ? byLine(time) : timeByLine;
    return timeByLine;
  }
}
