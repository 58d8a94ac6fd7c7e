package io.tidemark.traces.column;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.text.Durations;
import io.tidemark.traces.column.ColumnSample.Value;
import io.tidemark.traces.column.TraceColumn.Origin;
import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.time.EpochNumber;
import io.tidemark.traces.time.TextTime;
import io.tidemark.traces.time.TimeSpelling;
import io.tidemark.traces.time.Years;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Compares the event times of a sample with the times in its other columns. */
final class OtherTimes {
  private static final TimeSpelling UNASKED = TimeSpelling.of(ReadOptions.defaults());
  private static final int LOOKED_AT = 20;
  private static final long SAME_MOMENT_MILLIS = 100;

  /** Binary, in base64, or text with enough digits for a time. */
  private static final Pattern MAY_HIDE_A_TIME =
      Pattern.compile("(?s).*[\\p{Cc}\\uFFFD&&[^\\s]].*|(?=.*\\d)[\\w+/=]{16,}|(\\D*+\\d){6}.*");

  private final ColumnSample sample;
  private final RowTime time;
  private final Map<Long, Long> timeByLine;

  OtherTimes(ColumnSample sample, RowTime time) {
    this.sample = sample;
    this.time = time;
    timeByLine = byLine(time);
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
        .filter(column -> holdsTimes(column, isNamedLikeATime(column)))
        .sorted(Comparator.comparing(column -> !isNamedLikeATime(column)))
        .map(
            column ->
                new KafkaTime(
                    logAppend,
                    envelope.describe(column),
                    apart(column),
                    /* unreadPayload= */ false))
        .filter(found -> found.apartMillis() > 0)
        .findFirst()
        .orElse(new KafkaTime(logAppend, null, 0, unread));
  }

  /** How far a column is from the event time at most. The same moment in whole seconds is not. */
  private long apart(int column) {
    long greatest = 0;
    for (Map.Entry<Long, Long> other : byLine(unasked(column)).entrySet()) {
      long own = timeByLine.getOrDefault(other.getKey(), other.getValue());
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
            .mapToLong(row -> row.getValue() - timeByLine.getOrDefault(row.getKey(), 0L))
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
        new TimeSpelling(null, null, time.parser().order(), time.parser().spelling().zone());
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
}
