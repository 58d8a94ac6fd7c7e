package io.tidemark.jmh.batch;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.jmh.internal.SharedStreams;
import io.tidemark.jmh.internal.SharedStreams.Event;
import java.util.List;
import java.util.Locale;

/** How a subject is handed its batches. */
enum Form {
  /** A slice of one long[]. */
  ARRAY,
  /** A list of records. */
  OBJECTS,
  /** A slice of one direct buffer. */
  BUFFER,
  /** Another direct buffer for each batch. */
  BUFFERS;

  /** A stream, laid out beforehand in one form. */
  interface Batches {
    void judge(int batch, BatchStrategy subject, BatchResult result);
  }

  static Form labelled(String label) {
    for (Form form : values()) {
      if (form.name().toLowerCase(Locale.ROOT).equals(label)) {
        return form;
      }
    }
    throw new IllegalArgumentException("form is array, objects, buffer or buffers, not " + label);
  }

  boolean isColumnar() {
    return this == BUFFER || this == BUFFERS;
  }

  Batches layOut(long[] times, int size, SharedStreams streams) {
    return switch (this) {
      case ARRAY -> (batch, subject, result) -> subject.process(times, batch * size, size, result);
      case OBJECTS -> objects(streams.asRecords(times, size));
      case BUFFER, BUFFERS -> new BufferBatches(times, size, this == BUFFERS);
    };
  }

  private static Batches objects(List<List<Event>> lists) {
    return (batch, subject, result) -> subject.process(lists.get(batch), Event::time, result);
  }
}
