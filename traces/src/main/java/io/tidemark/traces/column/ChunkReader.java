package io.tidemark.traces.column;

import io.tidemark.traces.source.Chunks;
import io.tidemark.traces.source.Chunks.Chunk;
import io.tidemark.traces.source.Row;
import io.tidemark.traces.source.RowReader;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Goes through a source's chunks in order, while all cores decode those ahead. The caller takes a
 * chunk either decoded, or as rows. Only the rows word a fault or teach it anything, so what it
 * gets does not depend on the number of cores. An instance belongs to one thread.
 */
final class ChunkReader<T> implements RowReader {
  private static final int MOST_AHEAD = 4 * Runtime.getRuntime().availableProcessors();

  /** So many decoded records take an eighth of the heap. */
  private static final long MOST_RECORDS =
      Math.min(1 << 23, Runtime.getRuntime().maxMemory() / 8 / (6 * Long.BYTES));

  private record Ahead<T>(Chunk chunk, FutureTask<Optional<T>> work) {}

  private final Chunks chunks;
  private final Row row;
  private final Function<Chunk, Callable<Optional<T>>> decoding;
  private final Deque<Ahead<T>> ahead = new ArrayDeque<>();
  private boolean cutting = true;
  private boolean atTheRest;
  private @Nullable Chunk current;
  private RowReader rows = () -> false;
  private long lastLine;

  /** A decoding runs on any thread, and gives nothing or throws if a row is unusual. */
  ChunkReader(Chunks chunks, Row row, Function<Chunk, Callable<Optional<T>>> decoding) {
    this.chunks = chunks;
    this.row = row;
    this.decoding = decoding;
  }

  /** Returns whether anything comes after the current rows. */
  boolean hasMore() {
    return !atTheRest;
  }

  /**
   * Goes on to the next chunk. Returns it decoded if that can be used, and otherwise starts its
   * rows.
   *
   * @param worthDecoding false while the caller will want the rows anyway
   */
  Optional<T> advance(boolean worthDecoding, Predicate<T> usable) throws IOException {
    cutAhead(worthDecoding);
    Ahead<T> next = ahead.poll();
    if (next == null) {
      readTheRest(List.of());
      return Optional.empty();
    }
    Optional<T> decoded = await(next.work).filter(usable);
    current = next.chunk;
    rows = decoded.isPresent() ? () -> false : next.chunk.read(row);
    lastLine = 0;
    return decoded;
  }

  @Override
  public boolean next() throws IOException {
    try {
      boolean found = rows.next();
      lastLine = found ? row.line() : lastLine;
      return found;
    } catch (IOException e) {
      if (atTheRest) {
        throw e;
      }
    }
    // The cut may lie inside a row. A real fault is met again.
    readTheRest(
        Stream.concat(Stream.ofNullable(current), ahead.stream().map(Ahead::chunk)).toList());
    boolean found;
    do {
      found = rows.next();
    } while (found && row.line() <= lastLine);
    return found;
  }

  private void readTheRest(List<Chunk> last) throws IOException {
    ahead.forEach(each -> each.work.cancel(false));
    ahead.clear();
    atTheRest = true;
    rows = chunks.rest(last, row);
  }

  private void cutAhead(boolean decode) {
    long records = ahead.stream().mapToLong(each -> each.chunk.mostRows()).sum();
    while (cutting && ahead.size() < (decode ? MOST_AHEAD : 1) && records < MOST_RECORDS / 2) {
      Chunk chunk = chunks.next();
      cutting = chunk != null;
      if (chunk != null) {
        boolean fits = decode && chunk.mostRows() < MOST_RECORDS / 2;
        ahead.add(
            new Ahead<>(chunk, new FutureTask<>(fits ? decoding.apply(chunk) : Optional::empty)));
        if (fits) {
          ForkJoinPool.commonPool().execute(ahead.getLast().work);
        }
        records += chunk.mostRows();
      }
    }
  }

  /** The pool leaves one core free, so this thread decodes too while it waits. */
  private Optional<T> await(FutureTask<Optional<T>> work) throws InterruptedIOException {
    work.run();
    for (Iterator<Ahead<T>> later = ahead.iterator(); !work.isDone() && later.hasNext(); ) {
      later.next().work.run();
    }
    try {
      return work.get();
    } catch (ExecutionException unusual) {
      return Optional.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the reading was interrupted");
    }
  }
}
