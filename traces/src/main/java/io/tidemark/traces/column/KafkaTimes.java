package io.tidemark.traces.column;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.traces.column.ColumnSample.Value;
import io.tidemark.traces.column.TraceColumn.Origin;
import io.tidemark.traces.source.ColumnNames;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.time.EpochNumber;
import io.tidemark.traces.time.TextTime;
import io.tidemark.traces.time.TimeParser;
import io.tidemark.traces.time.TimeSpelling;
import io.tidemark.traces.time.Years;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Compares Kafka's timestamp with the times in the payloads of a sample. */
record KafkaTimes(Rows source, ColumnSample sample, RowTime stamp) {
  private static final TimeSpelling UNASKED = TimeSpelling.of(ReadOptions.defaults());
  private static final int LOOKED_AT = 20;

  KafkaTime compare() {
    Envelope envelope = new Envelope(source);
    boolean logAppend =
        source.isLogAppendTime() || holds("tstype", "logappend") || holds("timestampType", "1");
    Map<Long, Long> stamps = new HashMap<>();
    for (Value value : sample.values(stamp.columns().get(0))) {
      stamps.put(value.line(), stamp.timeOrNone(value.text()));
    }
    return IntStream.range(0, source.columns().size())
        .filter(column -> envelope.describe(column).origin() == Origin.KAFKA_VALUE)
        .filter(this::holdsTimes)
        .boxed()
        .sorted(Comparator.comparing(column -> !isNamedLikeATime(column)))
        .map(column -> new KafkaTime(logAppend, envelope.describe(column), apart(column, stamps)))
        .filter(found -> found.apartMillis() > 0)
        .findFirst()
        .orElse(new KafkaTime(logAppend, null, 0));
  }

  private boolean holds(String name, String value) {
    int column = source.columns().indexOf(name);
    return column >= 0 && sample.texts(column).contains(value);
  }

  private boolean isNamedLikeATime(int column) {
    return ColumnNames.suitsTime(source.columns().get(column));
  }

  /** A date alone is no event time, and a long number is one only by its name. */
  private boolean holdsTimes(int column) {
    List<String> texts = sample.values(column).stream().limit(LOOKED_AT).map(Value::text).toList();
    boolean named = isNamedLikeATime(column);
    long times =
        texts.stream()
            .filter(text -> UNASKED.couldBeTime(text) && !TextTime.isBareDate(text))
            .filter(text -> named || EpochNumber.parse(text) == null)
            .count();
    return 2 * times > texts.size();
  }

  /** The same moment in whole seconds is no time of its own. */
  private long apart(int column, Map<Long, Long> stamps) {
    List<String> texts = sample.texts(column);
    TimeParser parser = new TimeParser(UNASKED, texts, new Years());
    RowTime own = new RowTime("", List.of(column), texts, parser, /* required= */ false);
    long greatest = 0;
    for (Value value : sample.values(column)) {
      long time = own.timeOrNone(value.text());
      long stamped = stamps.getOrDefault(value.line(), NO_TIME);
      if (time != NO_TIME && stamped != NO_TIME && time != stamped - Math.floorMod(stamped, 1000)) {
        greatest = Math.max(greatest, Math.abs(time - stamped));
      }
    }
    return greatest;
  }
}
