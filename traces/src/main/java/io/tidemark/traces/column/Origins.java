package io.tidemark.traces.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tidemark.core.block.SpillFile;
import io.tidemark.traces.source.Row;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * The values by which a user finds each record again, on disk. One thread adds them, and after that
 * any number may read, while the trace is open.
 */
public final class Origins {
  private static final int RECORDS_A_PAGE = 512;
  private static final String END = "\0";

  private record Page(SpillFile.Page words, int bytes) {}

  private final List<String> names;
  private final SpillFile file;
  private final List<Page> pages = new ArrayList<>();
  private final StringBuilder open = new StringBuilder();
  private long records;
  private int lastPage = -1;
  private String[] lastValues = {};

  Origins(List<String> names, SpillFile file) {
    this.names = List.copyOf(names);
    this.file = file;
  }

  /**
   * Returns which of {@code topic}, {@code partition}, {@code offset} and {@code key} it has, in
   * that order. It has none unless the options asked for it.
   */
  public List<String> names() {
    return names;
  }

  /** Returns a record's values, in the order of the names, by its position in {@code Block}. */
  public synchronized List<String> of(long position) {
    int page = (int) (position / RECORDS_A_PAGE);
    if (page != lastPage) {
      lastPage = page;
      lastValues = (page < pages.size() ? load(pages.get(page)) : open.toString()).split(END, -1);
    }
    int first = (int) (position % RECORDS_A_PAGE) * names.size();
    return List.of(Arrays.copyOfRange(lastValues, first, first + names.size()));
  }

  /** A name whose column is -1 gets an empty value. */
  void add(Row row, Map<String, Integer> columns) {
    for (String name : names) {
      open.append(row.text(columns.getOrDefault(name, -1)).replace(END, " ")).append(END);
    }
    if (!names.isEmpty() && ++records % RECORDS_A_PAGE == 0) {
      byte[] bytes = open.toString().getBytes(UTF_8);
      long[] words = new long[bytes.length / Long.BYTES + 1];
      ByteBuffer.wrap(Arrays.copyOf(bytes, words.length * Long.BYTES)).asLongBuffer().get(words);
      pages.add(new Page(file.write(words.length, words), bytes.length));
      open.setLength(0);
    }
  }

  private String load(Page page) {
    long[] words = new long[page.bytes / Long.BYTES + 1];
    ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * file.read(page.words, words));
    bytes.asLongBuffer().put(words);
    return new String(bytes.array(), 0, page.bytes, UTF_8);
  }
}
