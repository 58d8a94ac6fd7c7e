package io.tidemark.workloads.source.internal;

import io.tidemark.workloads.source.EventSource;
import io.tidemark.workloads.source.internal.column.Events;
import io.tidemark.workloads.trace.ReadOptions;
import io.tidemark.workloads.trace.TraceException;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parts of a trace, each opened when the one before has ended. Empty ones are passed over. */
public final class Parts implements Closeable {
  private final List<TracePart> parts;
  private final ReadOptions options;
  private final Events events;
  private final Set<String> warnings = new LinkedHashSet<>();
  private @Nullable EventSource source;
  private int opened;
  private long bytesBefore;
  private long joinedBefore;

  /** Starts the first part that has rows. */
  public Parts(List<TracePart> parts, ReadOptions options, Events events) throws IOException {
    this.parts = parts;
    this.options = options;
    this.events = events;
    NoRecords empty = openNext();
    if (source == null) {
      throw parts.size() == 1 && empty != null
          ? named(empty)
          : new TraceException("none of the " + parts.size() + " files holds a record");
    }
  }

  public boolean next() throws IOException {
    while (source != null) {
      try {
        if (events.next()) {
          return true;
        }
      } catch (IOException e) {
        throw named(e);
      }
      close();
      NoRecords unused = openNext();
    }
    if (events.records == 0) {
      throw named(new TraceException("no row could be read; " + events.firstSkipped));
    }
    return false;
  }

  /** Returns why the last of those passed over was empty. */
  private @Nullable NoRecords openNext() throws IOException {
    NoRecords empty = null;
    while (source == null && opened < parts.size()) {
      TracePart part = parts.get(opened++);
      try {
        start(part);
      } catch (NoRecords e) {
        close();
        empty = e;
      } catch (IOException e) {
        close();
        throw named(e);
      } catch (RuntimeException e) {
        close();
        throw e;
      }
    }
    return empty;
  }

  private void start(TracePart part) throws IOException {
    String column = options.partitionColumn();
    String partition = column == null ? null : part.fromPath().get(column);
    ReadOptions own =
        partition == null
            ? options
            : options.withColumns(options.timeColumn(), options.arrivalColumn(), null);
    source = part.opener().open(own);
    events.start(source, own, part.fromPath(), parts.size() == 1 ? "" : " of " + part.name());
  }

  private TraceException named(IOException e) {
    return new TraceException(parts.get(opened - 1).name() + ": " + e.getMessage(), e);
  }

  public List<String> notes() {
    List<String> notes = new ArrayList<>(events.notes());
    if (parts.size() > 1) {
      notes.add(
          0,
          "%d files, from %s to %s; line numbers run on through them"
              .formatted(parts.size(), parts.get(0).name(), parts.get(parts.size() - 1).name()));
    }
    long joined = joinedBefore + (source == null ? 0 : source.joinedLines());
    if (joined > 0) {
      notes.add("lines without a time, joined to the record before: " + joined);
    }
    return List.copyOf(notes);
  }

  public List<String> warnings() {
    Stream<String> current = Stream.ofNullable(source).flatMap(open -> open.warning().stream());
    return Stream.of(events.warnings(), warnings.stream(), current)
        .flatMap(some -> some)
        .distinct()
        .toList();
  }

  public long bytesRead() {
    return bytesBefore + (source == null ? 0 : source.bytesRead());
  }

  @Override
  public void close() throws IOException {
    EventSource open = source;
    if (open != null) {
      bytesBefore = bytesRead();
      joinedBefore += open.joinedLines();
      open.warning().ifPresent(warnings::add);
      source = null;
      open.close();
    }
  }
}
