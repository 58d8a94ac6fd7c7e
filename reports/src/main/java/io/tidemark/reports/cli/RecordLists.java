package io.tidemark.reports.cli;

import io.tidemark.reports.output.FilesInUse;
import io.tidemark.workloads.replay.RecordListener;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lists of records that one run writes. None is published until all are prepared. */
final class RecordLists implements Closeable {
  private final FilesInUse inUse;
  private final FilesInUse listed = new FilesInUse();
  private final List<RecordList> lists = new ArrayList<>();

  RecordLists(FilesInUse inUse) {
    this.inUse = inUse;
  }

  /** The files that every output of this run leaves alone. */
  FilesInUse inUse() {
    return inUse;
  }

  /** Without a target, the records go nowhere. */
  RecordListener open(String option, @Nullable Path target) throws IOException {
    if (target == null) {
      return (line, time) -> {};
    }
    try {
      listed.requireWritable(target);
      RecordList list = new RecordList(option, target, inUse);
      lists.add(list);
      listed.add(target, list.role());
      return list;
    } catch (IOException e) {
      throw new IOException(option + " " + Failures.cause(e), e);
    }
  }

  /** Notes a record that came through a pipe, listed or not. */
  void sawPiped(long time) {
    for (int i = 0; i < lists.size(); i++) {
      lists.get(i).sawPiped(time);
    }
  }

  void prepare() throws IOException {
    for (RecordList list : lists) {
      list.prepare();
    }
  }

  void publish() throws IOException {
    for (RecordList list : lists) {
      list.publish();
    }
  }

  /** Closes all, even if one fails. */
  @Override
  public void close() throws IOException {
    if (!lists.isEmpty()) {
      try {
        lists.remove(0).close();
      } finally {
        close();
      }
    }
  }
}
