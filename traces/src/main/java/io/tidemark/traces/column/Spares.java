package io.tidemark.traces.column;

import io.tidemark.traces.column.TraceColumn.Origin;
import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that nobody asked for and that could name a partition or a sender: some of the first
 * source, found again by name in each later one. Nothing in them makes a row bad.
 */
final class Spares {
  private final List<TraceColumn> columns = new ArrayList<>();
  private final int offsets;
  private int[] numbers = {};
  private @Nullable Field[] fromPath = {};
  private int partitionColumn = -1;
  private int topicColumn = -1;
  private @Nullable String firstTopic;
  private Row row = new Row();
  private boolean reading = true;

  /** {@code pathColumns} are those that the paths of the files give. */
  Spares(Rows source, ReadPlan plan, List<String> pathColumns) {
    Envelope envelope = new Envelope(source);
    SpareChooser chooser = new SpareChooser(source, plan.sample());
    for (int column : chooser.choose(plan.timesAndPartition(), plan.time().columns().get(0))) {
      columns.add(envelope.describe(column));
    }
    pathColumns.forEach(
        name -> columns.add(new TraceColumn(name, List.of(name), Origin.FILE_PATH)));
    int offsetColumn = plan.partitions() == null ? chooser.offsets() : -1;
    offsets = offsetColumn < 0 ? -1 : columns.size();
    if (offsetColumn >= 0) {
      columns.add(envelope.describe(offsetColumn));
    }
  }

  /** Lets the row of a source's last pass keep them too, and {@code others}. */
  void keepIn(Rows source, Map<String, String> path, Row next, int[] others) {
    row = next;
    numbers = new int[columns.size()];
    fromPath = new Field[columns.size()];
    for (int i = 0; i < numbers.length; i++) {
      String name = columns.get(i).name();
      boolean inPath = columns.get(i).origin() == Origin.FILE_PATH;
      numbers[i] = inPath ? -1 : source.columns().indexOf(name);
      fromPath[i] = inPath ? Field.of(path.getOrDefault(name, "")) : null;
    }
    partitionColumn = source.columns().indexOf("partition");
    topicColumn = Envelope.topicColumn(source.columns(), partitionColumn);
    row.keepSpares(
        Stream.of(numbers, others, new int[] {topicColumn})
            .flatMapToInt(Arrays::stream)
            .filter(column -> column >= 0)
            .toArray());
  }

  /** Goes on reading them, or not, as at the end of the source before. */
  void resume() {
    row.readSpares(reading);
  }

  /** Whether the source has stopped giving them. */
  boolean haveEnded() {
    return row.sparesEnded();
  }

  /** The likeliest first. */
  List<TraceColumn> columns() {
    return columns;
  }

  /** Which of them holds offsets like Kafka's with no partition beside them, or -1. */
  int offsets() {
    return offsets;
  }

  /** Says whether the next rows get these columns, which takes time. */
  void setReading(boolean reading) {
    this.reading = reading;
    row.readSpares(reading);
  }

  /** Whether the current row got them. A source may stop giving them. */
  boolean areRead() {
    return row.readsSpares();
  }

  @Nullable Field field(int index) {
    int column = numbers[index];
    if (column < 0) {
      return fromPath[index];
    }
    Field topic = column == partitionColumn && topicColumn >= 0 ? row.field(topicColumn) : null;
    if (topic == null) {
      return row.field(column);
    }
    // The partitions of different topics are different.
    firstTopic = firstTopic == null ? topic.toString() : firstTopic;
    return topic.is(firstTopic) ? row.field(column) : Field.of(topic + "-" + row.text(column));
  }
}
