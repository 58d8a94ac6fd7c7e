package io.tidemark.connectors.parquet;

import static io.tidemark.connectors.parquet.ParquetFormat.FAULTS;

import io.tidemark.connectors.internal.binary.FileSlice;
import io.tidemark.connectors.internal.binary.Value;
import io.tidemark.workloads.source.internal.Chars;
import io.tidemark.workloads.trace.TraceException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Goes through one column of a file, and holds only its current page and dictionary. An entry is a
 * value, a null or an empty list. Its repetition level says which list it goes on, 0 being a new
 * row; its definition level says how much of its path exists.
 */
final class ColumnCursor {
  final Leaf leaf;
  final Value value = new Value();
  int repetition;
  int definition;

  /** See {@link ChunkPages#next}. */
  boolean sampling;

  /** A larger page counts as one of large payloads. */
  int mostPageBytes = Integer.MAX_VALUE;

  private final FileChannel file;
  private final long end;
  private final Iterator<Footer.Group> groups;
  private final PageBytes bytes;
  private final ValueDecoder decoder;
  private final int valueLevel;
  private @Nullable ChunkPages pages;
  private @Nullable DataPage page;
  private int leftInPage;
  private long rowsLeftInGroup;

  ColumnCursor(FileChannel file, Footer footer, Leaf leaf) {
    this.file = file;
    this.leaf = leaf;
    end = footer.start();
    groups = footer.groups().iterator();
    bytes = new PageBytes(leaf);
    decoder = new ValueDecoder(leaf, value);
    valueLevel = leaf.descriptor().getMaxDefinitionLevel();
  }

  boolean hasValue() {
    return definition == valueLevel;
  }

  boolean next() throws IOException {
    if (leftInPage == 0) {
      turnPage();
    }
    DataPage current = page;
    if (current == null) {
      return false;
    }
    leftInPage--;
    repetition = current.repetitions.next();
    definition = current.definitions.next();
    if (definition == valueLevel) {
      decoder.read(current.values());
    } else if (definition > valueLevel) {
      throw bytes.damaged("has an impossible level");
    }
    if (repetition == 0 && --rowsLeftInGroup < 0) {
      throw miscounted();
    }
    return true;
  }

  private void turnPage() throws IOException {
    page = null;
    value.release();
    while (pages == null || (page = pages.next(sampling, mostPageBytes)) == null) {
      if (rowsLeftInGroup != 0) {
        throw miscounted();
      }
      if (!groups.hasNext()) {
        return;
      }
      Footer.Group group = groups.next();
      Footer.Chunk chunk = group.chunks().get(leaf.chunk());
      pages = new ChunkPages(new FileSlice(file, chunk.start(), end), chunk, leaf, bytes);
      rowsLeftInGroup = group.rows();
    }
    leftInPage = page.count;
  }

  TraceException miscounted() {
    return FAULTS.damaged("column " + Chars.quote(leaf.name()) + " has the wrong number of rows");
  }
}
