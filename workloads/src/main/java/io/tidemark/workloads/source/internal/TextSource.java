package io.tidemark.workloads.source.internal;

import io.tidemark.workloads.source.EventSource;
import io.tidemark.workloads.source.Row;
import io.tidemark.workloads.source.RowReader;
import io.tidemark.workloads.source.internal.bytes.Content;
import io.tidemark.workloads.source.internal.bytes.TextInput;
import io.tidemark.workloads.source.internal.json.JsonRecords;
import io.tidemark.workloads.source.internal.kafka.ConsoleDump;
import io.tidemark.workloads.source.internal.log.FieldsLog;
import io.tidemark.workloads.source.internal.log.LogDetector;
import io.tidemark.workloads.source.internal.text.RewindableText;
import io.tidemark.workloads.source.internal.text.TextFormat;
import io.tidemark.workloads.trace.ReadOptions;
import io.tidemark.workloads.trace.TraceException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Text in whichever format its first lines show. */
final class TextSource implements EventSource {
  private final Content content;
  private final RewindableText text;
  private final TextFormat format;

  TextSource(Content content, ReadOptions options) throws IOException {
    this.content = content;
    text = new RewindableText(TextInput.open(content));
    format = detect(text, options);
  }

  /** Goes by the content, since a pipe has no name and a name may lie. */
  private static TextFormat detect(RewindableText text, ReadOptions options) throws IOException {
    List<String> lines = text.firstLines();
    if (lines.stream().allMatch(String::isBlank)) {
      throw lines.size() < RewindableText.FIRST_LINES
          ? new NoRecords("the file is empty")
          : new TraceException("its first " + RewindableText.FIRST_LINES + " lines are empty");
    }
    if (FieldsLog.matches(lines)) {
      return new FieldsLog(lines);
    }
    if (ConsoleDump.matches(lines)) {
      return new ConsoleDump(lines, options);
    }
    if (LogDetector.outweighsJson(lines, options)) {
      return LogDetector.logOrTable(text, lines, options);
    }
    if (JsonRecords.matches(lines)) {
      return new JsonRecords(text, lines, options);
    }
    return LogDetector.logOrTable(text, lines, options);
  }

  @Override
  public RowReader preview(Row row) throws IOException {
    return format.open(text.peek(), row);
  }

  @Override
  public RowReader read(Row row) throws IOException {
    return format.open(text.consume(), row);
  }

  @Override
  public List<String> columns() {
    return format.columns();
  }

  @Override
  public List<String> path(int column) {
    return format.path(column);
  }

  @Override
  public String describe() {
    return format.describe();
  }

  @Override
  public int previewedChars() {
    return text.position();
  }

  @Override
  public long bytesRead() {
    return content.packedBytesRead();
  }

  @Override
  public Optional<String> warning() {
    return format.warning();
  }

  @Override
  public long joinedLines() {
    return format.joinedLines();
  }

  @Override
  public boolean isLogAppendTime() {
    return format.isLogAppendTime();
  }

  @Override
  public Optional<String> timeColumn() {
    return format.timeColumn();
  }

  @Override
  public boolean isTable() {
    return format.isTable();
  }

  @Override
  public void close() throws IOException {
    content.close();
  }
}
