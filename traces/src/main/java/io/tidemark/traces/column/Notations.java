package io.tidemark.traces.column;

import io.tidemark.traces.column.TimeNotation.Form;
import io.tidemark.traces.source.Field;
import io.tidemark.traces.time.TimeFormat;
import io.tidemark.traces.time.TimeParser;
import java.util.List;
import java.util.regex.Pattern;

/** Tells from a sample how a column's times are written. */
final class Notations {
  private static final String ISO = "\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,9})?";
  private static final Pattern ISO_LOCAL = Pattern.compile(ISO);
  private static final Pattern ISO_WITH_OFFSET = Pattern.compile(ISO + "(Z|[-+]\\d\\d:\\d\\d)");
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+([eE]\\+?\\d+)?)?");

  private Notations() {}

  static TimeNotation of(RowTime column, ColumnSample sample) {
    TimeParser parser = column.parser();
    List<String> texts = column.readableTexts();
    Form form = form(column, sample.kind(column.columns().get(0)), texts);
    boolean plain =
        form == Form.EPOCH_NUMBER || form == Form.ISO_LOCAL || form == Form.ISO_WITH_OFFSET;
    return new TimeNotation(
        form,
        form == Form.EPOCH_NUMBER ? parser.unit() : null,
        plain && texts.stream().anyMatch(text -> text.contains(".")),
        form == Form.PATTERN ? String.valueOf(parser.spelling().pattern()) : null,
        parser.spelling().zone(),
        texts.isEmpty() ? "" : texts.get(0));
  }

  private static Form form(RowTime column, Field.Kind kind, List<String> texts) {
    if (column.columns().size() > 1 || column.parser().lacksYear() || texts.isEmpty()) {
      return Form.OTHER;
    }
    if (kind != Field.Kind.TEXT) {
      return kind == Field.Kind.INSTANT ? Form.TYPED_INSTANT : Form.TYPED_LOCAL;
    }
    TimeFormat format = column.parser().spelling().pattern();
    if (format != null) {
      return format.isPattern() ? Form.PATTERN : Form.OTHER;
    }
    if (column.parser().unit() != null && all(texts, NUMBER)) {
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
