package io.tidemark.enginetests;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.tidemark.traces.TraceReader;
import io.tidemark.traces.column.TraceColumns;
import io.tidemark.traces.source.ReadOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongFunction;

/** The names of a record's fields and the way it writes times, in a trace and in a job alike. */
@SuppressWarnings("ImmutableEnumChecker") // The lists and functions are immutable.
enum Layout {
  MILLIS(List.of("t"), "k", millis -> millis),
  /** Its names would end a string, a comment or a name in each language, or be substituted. */
  HOSTILE_SECONDS(
      List.of("a.b `x` \"y\" 'z' \\u000a */ -- ; ${env:HOME} %s é"),
      "tidemark_time",
      millis -> BigDecimal.valueOf(millis, 3).doubleValue()),
  NESTED_MICROS(
      List.of("order", "items", "0", "at.us"), "window_end", millis -> millis * 1000 + 999),
  NANOS_AS_TEXT(List.of("select"), "window", millis -> millis + "999999"),
  ISO_WITH_OFFSETS(
      List.of("timestamp"),
      "count",
      millis ->
          text(
              millis,
              DateTimeFormatter.ISO_OFFSET_DATE_TIME,
              List.of("Z", "+05:30", "-08:00").get((int) (millis % 3)))),
  ISO_IN_BERLIN(
      List.of("t"),
      "k",
      millis -> text(millis, pattern("yyyy-MM-dd HH:mm:ss.SSS'999'"), "Europe/Berlin"),
      "--zone",
      "Europe/Berlin"),
  PATTERN_IN_TOKYO(
      List.of("t"),
      "k",
      millis -> text(millis, pattern("dd.MM.yyyy 'at' hh:mm:ss,SSS a"), "Asia/Tokyo"),
      "--time-format",
      "dd.MM.yyyy 'at' hh:mm:ss,SSS a",
      "--zone",
      "Asia/Tokyo"),
  PATTERN_WITH_OFFSET(
      List.of("t"),
      "k",
      millis -> text(millis, pattern("dd/MMM/yyyy:HH:mm:ss.SSS Z"), "-03:30"),
      "--time-format",
      "dd/MMM/yyyy:HH:mm:ss.SSS Z"),
  /** The trace has milliseconds, and the table in SQL a TIMESTAMP_LTZ. */
  TYPED_IN_THE_TABLE(List.of("t"), "k", Instant::ofEpochMilli),

  /** A dump by kcat, whose time is Kafka's own. */
  KAFKA(List.of("ts"), "key", millis -> millis);

  private static final ObjectMapper JSON = new ObjectMapper();

  private final List<String> timePath;
  private final String key;
  private final LongFunction<Object> notation;
  private final List<String> options;

  Layout(List<String> timePath, String key, LongFunction<Object> notation, String... options) {
    this.timePath = timePath;
    this.key = key;
    this.notation = notation;
    this.options = List.of(options);
  }

  /** A field is null, a Long, Double or String, or a List or Map of such. */
  Map<String, Object> fields(TraceEvent event) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("partition", (long) event.partition());
    fields.put(key, event.key());
    fields.put("arrived", event.arrival());
    if (this == KAFKA) {
      fields.put("timestamp", kafkaTimestamp(event));
    } else {
      fields.put(timePath.get(0), event.isTimed() ? nested(1, event.time()) : null);
    }
    return fields;
  }

  /** Has a value in every field, which shows its type. */
  Map<String, Object> example() {
    return fields(TraceEvent.flushAfter(0));
  }

  /** Unless it is the event time, it is the arrival, which no snippet must take for that. */
  long kafkaTimestamp(TraceEvent event) {
    return this != KAFKA ? event.arrival() : event.isTimed() ? event.time() : -1;
  }

  private Object nested(int depth, long time) {
    if (depth == timePath.size()) {
      return notation.apply(time);
    }
    String step = timePath.get(depth);
    Object inner = nested(depth + 1, time);
    return step.equals("0") ? List.of(inner) : Map.of(step, inner);
  }

  /** Writes JSON lines, and returns the arguments that read them. */
  List<String> write(Trace trace, boolean keyed, Path file) throws IOException {
    List<String> lines = new ArrayList<>();
    for (TraceEvent event : trace.events()) {
      Map<String, Object> line = this == KAFKA ? kcat(event) : fields(event);
      line.replaceAll(
          (name, field) -> field instanceof Double d ? BigDecimal.valueOf(d).setScale(3) : field);
      line.replaceAll(
          (name, field) -> field instanceof Instant time ? (Object) time.toEpochMilli() : field);
      lines.add(JSON.writeValueAsString(line));
    }
    Files.write(file, lines);
    List<String> args = new ArrayList<>(List.of(file.toString()));
    args.addAll(List.of("--time-column", String.join(".", timePath)));
    args.addAll(List.of("--arrival-column", "arrived", "--partition-column", "partition"));
    args.addAll(keyed ? List.of("--key-column", key) : List.of());
    args.addAll(options);
    return args;
  }

  /** What the reader finds in a file that was written with keys and needs no further option. */
  TraceColumns columns(Path file) throws IOException {
    ReadOptions named =
        ReadOptions.defaults()
            .withColumns(String.join(".", timePath), "arrived", "partition")
            .withKeyColumn(key);
    try (var read = TraceReader.read(file, named)) {
      return read.columns();
    }
  }

  private Map<String, Object> kcat(TraceEvent event) {
    Map<String, Object> line = new LinkedHashMap<>();
    line.put("topic", "events");
    line.put("partition", event.partition());
    line.put("offset", event.line());
    line.put("tstype", "create");
    line.put("ts", kafkaTimestamp(event));
    line.put("key", event.key());
    line.put("payload", "{\"arrived\":" + event.arrival() + "}");
    return line;
  }

  private static DateTimeFormatter pattern(String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.US);
  }

  private static String text(long millis, DateTimeFormatter format, String zone) {
    return format.format(Instant.ofEpochMilli(millis).atZone(ZoneId.of(zone)));
  }
}
