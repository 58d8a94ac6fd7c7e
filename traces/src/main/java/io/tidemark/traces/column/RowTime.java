package io.tidemark.traces.column;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.text.Text;
import io.tidemark.traces.column.TimeNotation.Form;
import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.time.BadValue;
import io.tidemark.traces.time.TimeFormat;
import io.tidemark.traces.time.TimeParser;
import io.tidemark.traces.time.TimeSpelling;
import io.tidemark.traces.time.Years;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where a row's time is, and how it is read.
 *
 * @param columns several if the time is spread over them
 * @param texts the times of the sample
 * @param required whether a row that lacks the column is bad, rather than untimed
 */
record RowTime(
    String name, List<Integer> columns, List<String> texts, TimeParser parser, boolean required) {
  private static final String ISO = "\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,9})?";
  private static final Pattern ISO_LOCAL = Pattern.compile(ISO);
  private static final Pattern ISO_WITH_OFFSET = Pattern.compile(ISO + "(Z|[-+]\\d\\d:\\d\\d)");
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+([eE]\\+?\\d+)?)?");

  static RowTime of(ColumnSample sample, List<Integer> columns, TimeSpelling how, Years years) {
    String name = columns.stream().map(sample.names::get).collect(Collectors.joining(" + "));
    List<String> texts = sample.texts(columns);
    return new RowTime(
        name,
        List.copyOf(columns),
        texts,
        new TimeParser(how, texts, years),
        sample.source.isTable());
  }

  /** Returns one for another thread. */
  RowTime copy() {
    return new RowTime(name, columns, texts, new TimeParser(parser), required);
  }

  TraceColumn describe(Envelope envelope) {
    return columns.size() > 1
        ? TraceColumn.named(name.replace(" + ", "+"))
        : envelope.describe(columns.get(0));
  }

  List<String> firstTexts() {
    return texts.stream().limit(100).toList();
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
    if (parser.lacksYear) {
      List<Long> unused = times(texts); // A 29 February in the sample decides the year.
    }
    return times(firstTexts()).stream().filter(time -> time != NO_TIME).toList();
  }

  /** Returns one for each of these values of the sample, {@code NO_TIME} if it cannot be read. */
  List<Long> times(List<String> values) {
    return parser.rehearse(() -> values.stream().map(Field::of).map(this::timeOrNone).toList());
  }

  long timeOrNone(Field field) {
    try {
      return parser.parse(field);
    } catch (BadValue e) {
      return NO_TIME; // Reading the records meets the same fault, and reports it with its line.
    }
  }

  @Nullable Field field(Row row) {
    return columns.size() > 1
        ? Field.of(ColumnSample.join(columns.stream().map(row::text).toList()))
        : row.field(columns.get(0));
  }

  /** Tells from the sample how the times are written. */
  TimeNotation notation(ColumnSample sample) {
    List<String> readable =
        parser.rehearse(
            () -> texts.stream().filter(text -> timeOrNone(Field.of(text)) != NO_TIME).toList());
    Form form = form(sample.kind(columns.get(0)), readable);
    boolean plain =
        form == Form.EPOCH_NUMBER || form == Form.ISO_LOCAL || form == Form.ISO_WITH_OFFSET;
    return new TimeNotation(
        form,
        form == Form.EPOCH_NUMBER ? parser.unit() : null,
        plain && readable.stream().anyMatch(text -> text.contains(".")),
        form == Form.PATTERN ? String.valueOf(parser.spelling.pattern()) : null,
        parser.spelling.zone(),
        readable.isEmpty() ? "" : readable.get(0));
  }

  private Form form(Field.Kind kind, List<String> texts) {
    if (columns.size() > 1 || parser.lacksYear || texts.isEmpty()) {
      return Form.OTHER;
    }
    if (kind != Field.Kind.TEXT) {
      return kind == Field.Kind.INSTANT ? Form.TYPED_INSTANT : Form.TYPED_LOCAL;
    }
    TimeFormat format = parser.spelling.pattern();
    if (format != null) {
      return format.isPattern() ? Form.PATTERN : Form.OTHER;
    }
    if (parser.unit() != null && all(texts, NUMBER)) {
      return Form.EPOCH_NUMBER;
    }
    return all(texts, ISO_WITH_OFFSET)
        ? Form.ISO_WITH_OFFSET
        : all(texts, ISO_LOCAL) ? Form.ISO_LOCAL : Form.OTHER;
  }

  private static boolean all(List<String> texts, Pattern shape) {
    return texts.stream().allMatch(shape.asMatchPredicate());
  }
}
