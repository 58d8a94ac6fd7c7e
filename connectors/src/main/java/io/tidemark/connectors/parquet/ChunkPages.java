package io.tidemark.connectors.parquet;

import io.tidemark.connectors.internal.binary.FileSlice;
import io.tidemark.connectors.internal.binary.Meaning;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** The data pages of one column in one row group. */
final class ChunkPages {
  /** More bytes than a time takes, however it is written. */
  private static final int PAYLOAD_BYTES = 100;

  /** A page is past the limit, and its values are too long to be times. */
  static final class LargePayloads extends IOException {
    private static final long serialVersionUID = 1;
  }

  private final FileSlice in;
  private final Footer.Chunk chunk;
  private final Leaf leaf;
  private final PageBytes bytes;
  private @Nullable Dictionary dictionary;
  private long valuesLeft;

  ChunkPages(FileSlice in, Footer.Chunk chunk, Leaf leaf, PageBytes bytes) {
    this.in = in;
    this.chunk = chunk;
    this.leaf = leaf;
    this.bytes = bytes;
    valuesLeft = chunk.values();
  }

  /** Returns null after the last. A sample gives up on large payloads with an exception. */
  @Nullable DataPage next(boolean sampling, int mostPageBytes) throws IOException {
    while (valuesLeft > 0) {
      PageHeader header = Util.readPageHeader(in);
      int count = DataPage.count(header);
      if (count < 0 || count > valuesLeft) {
        throw bytes.damaged("has an impossible number of values");
      }
      if ((sampling && holdsLargePayloads(header, count))
          || Math.max(header.getUncompressed_page_size(), header.getCompressed_page_size())
              > mostPageBytes) {
        throw new LargePayloads();
      }
      if (header.getType() == PageType.DICTIONARY_PAGE) {
        dictionary = dictionary(header);
      } else {
        bytes.read(in, header);
      }
      if (count > 0) {
        valuesLeft -= count;
        return new DataPage(header, bytes, chunk.codec(), leaf.descriptor(), dictionary);
      }
    }
    return null;
  }

  private boolean holdsLargePayloads(PageHeader header, int count) {
    int size = header.getUncompressed_page_size();
    int values =
        header.isSetDictionary_page_header()
            ? header.getDictionary_page_header().getNum_values()
            : count;
    Meaning meaning = leaf.type().meaning();
    return (long) size + header.getCompressed_page_size() > PageBytes.LIMIT
        && size / PAYLOAD_BYTES > values
        && (meaning == Meaning.STRING || meaning == Meaning.BYTES);
  }

  private Dictionary dictionary(PageHeader header) throws IOException {
    PageBytes kept = new PageBytes(leaf); // A dictionary of strings points into its page.
    kept.read(in, header);
    ByteBuffer body = kept.unpack(header, 0, chunk.codec());
    int size = header.getDictionary_page_header().getNum_values();
    if (size < 0 || size > body.remaining()) {
      throw bytes.damaged("has an impossible number of values");
    }
    DictionaryPage page = new DictionaryPage(BytesInput.from(body), size, Encoding.PLAIN);
    return Encoding.PLAIN.initDictionary(leaf.descriptor(), page);
  }
}
