package io.tidemark.workloads.trace;

import io.tidemark.workloads.source.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a trace that nobody asked for and that could name a partition or a sender: at most
 * {@link TraceLimits#SPARE_COLUMNS} of the first file, and what the paths of several files give.
 * Nothing in them makes a row bad. An instance belongs to its reader's thread.
 */
public interface SpareColumns {
  /** Returns them, the likeliest first. */
  List<TraceColumn> columns();

  /** Returns which of them holds offsets like Kafka's with no partition beside them, or -1. */
  int offsets();

  /** Says whether the next records get these columns, which takes time. At first they do. */
  void setReading(boolean reading);

  /** Returns whether the current record got them. A source may stop giving them. */
  boolean areRead();

  /** Returns the current record's value in one of them, or null if it has none. */
  @Nullable Field field(int index);
}
