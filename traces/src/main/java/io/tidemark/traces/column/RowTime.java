package io.tidemark.traces.column;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.text.Text;
import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.time.BadValue;
import io.tidemark.traces.time.TimeParser;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a row's time is, and how it is read. */
final class RowTime {
  private final String name;
  private final List<Integer> columns;
  private final int column;
  private final boolean joined;
  private final List<String> texts;
  private final TimeParser parser;
  private final boolean required;

  /**
   * @param columns several if the time is spread over them
   * @param texts the times of the sample
   * @param required whether a row that lacks the column is bad, rather than untimed
   */
  RowTime(
      String name, List<Integer> columns, List<String> texts, TimeParser parser, boolean required) {
    this.name = name;
    this.columns = columns;
    column = columns.get(0);
    joined = columns.size() > 1;
    this.texts = texts;
    this.parser = parser;
    this.required = required;
  }

  /** Returns one for another thread. */
  RowTime copy() {
    return new RowTime(name, columns, texts, new TimeParser(parser), required);
  }

  String name() {
    return name;
  }

  List<Integer> columns() {
    return columns;
  }

  TraceColumn describe(Envelope envelope) {
    return joined ? TraceColumn.named(name.replace(" + ", "+")) : envelope.describe(column);
  }

  TimeParser parser() {
    return parser;
  }

  List<String> firstTexts() {
    return texts.stream().limit(100).toList();
  }

  /** The sample's values without those that will be refused or skipped. */
  List<String> readableTexts() {
    return parser.rehearse(
        () -> texts.stream().filter(text -> timeOrNone(text) != NO_TIME).toList());
  }

  long read(Row row) throws BadValue, TraceException {
    Field field = field(row);
    if (field == null) {
      if (required) {
        throw new BadValue("the row ends before column " + Text.quote(name));
      }
      return NO_TIME;
    }
    try {
      if (field.isTooLong()) {
        throw BadValue.noTime();
      }
      return parser.parse(field);
    } catch (BadValue e) {
      String problem =
          Text.quote(field.toString()) + " in column " + Text.quote(name) + " " + e.getMessage();
      if (e.isSkippable()) {
        throw new BadValue(problem);
      }
      throw new TraceException("line " + row.line() + ": " + problem, e);
    }
  }

  /** Returns the readable times among the sample's first hundred. */
  List<Long> firstTimes() {
    if (parser.lacksYear()) {
      List<Long> unused = times(texts); // A 29 February in the sample decides the year.
    }
    return times(firstTexts());
  }

  /** Returns one for each value of the sample, {@code NO_TIME} if it cannot be read. */
  List<Long> sampleTimes() {
    return parser.rehearse(() -> texts.stream().map(this::timeOrNone).toList());
  }

  private List<Long> times(List<String> values) {
    return parser.rehearse(
        () -> values.stream().map(this::timeOrNone).filter(time -> time != NO_TIME).toList());
  }

  private long timeOrNone(String text) {
    return timeOrNone(Field.of(text));
  }

  long timeOrNone(Field field) {
    try {
      return parser.parse(field);
    } catch (BadValue e) {
      return NO_TIME; // Reading the records meets the same fault, and reports it with its line.
    }
  }

  @Nullable Field field(Row row) {
    return joined
        ? Field.of(JoinedColumns.join(columns.stream().map(row::text).toList()))
        : row.field(column);
  }
}
