package io.tidemark.connectors.binary;

import static io.tidemark.connectors.binary.Samples.TIMES;
import static io.tidemark.connectors.binary.Samples.assertRefused;
import static io.tidemark.connectors.binary.Samples.bytes;
import static io.tidemark.connectors.binary.Samples.join;
import static io.tidemark.connectors.binary.Samples.times;
import static io.tidemark.core.EventTime.NO_TIME;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.core.block.Block;
import io.tidemark.traces.Trace;
import io.tidemark.traces.TraceReader;
import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetTest {
  @TempDir Path folder;

  @Test
  void convertedTypesAloneAreEnough() throws IOException {
    Path old =
        write(withFooter("types.parquet", f -> f.schema.forEach(SchemaElement::unsetLogicalType)));
    for (String column : List.of("millis", "micros", "decimal", "wide", "text")) {
      assertThat(Samples.read(old, Samples.columns(column, null)).times())
          .as(column)
          .isEqualTo(TIMES);
    }
    assertThat(Samples.read(old, Samples.columns("early", "uint32")).partitions())
        .startsWith("4294967295");
  }

  @Test
  void inTheOlderListsTheRepeatedGroupIsTheElement() throws IOException {
    Consumer<FileMetaData> rename =
        footer -> {
          footer.schema.forEach(field -> field.setName(field.name.replace("list", "array")));
          footer.row_groups.stream()
              .flatMap(group -> group.columns.stream())
              .forEach(
                  chunk ->
                      chunk.meta_data.path_in_schema.replaceAll(
                          step -> step.replace("list", "array")));
        };
    ReadOptions options = Samples.columns("groups.*.element.events.*.element.ts", null);
    assertThat(Samples.read(write(withFooter("lists.parquet", rename)), options).times())
        .isEqualTo(TIMES);
  }

  /** Past the first million rows, the row groups are decoded on all cores. */
  @Test
  void aLongFileKeepsItsOrderItsNullsAndItsKeys() throws IOException {
    ReadOptions options = Samples.columns("t", "p").withKeyColumn("k");
    long[] keys =
        Stream.of("k0", "k1", "ü2").mapToLong(key -> Field.of(key).fingerprint()).toArray();
    try (Trace trace = TraceReader.read(Samples.file("long.parquet"), options)) {
      long row = 0;
      long right = 0;
      for (Block block : trace) {
        for (int i = 0; i < block.size; i++, row++) {
          long time = row % 1000 == 999 ? NO_TIME : 1_773_489_600_000L + row / 10_000;
          boolean same =
              block.times[i] == time
                  && block.partitions[i] == row % 2
                  && block.keys[i] == keys[(int) (row % 3)]
                  && block.lines[i] == row + 1;
          right += same ? 1 : 0;
        }
      }
      assertThat(right).isEqualTo(1_500_000).isEqualTo(trace.size());
    }
  }

  @Test
  void infinityIsABadRow() throws IOException {
    assertRefused(
        () -> Samples.read("types.parquet", "infinite", null), "line 2: 'infinity'", "--skip-bad");
    ReadOptions skipping = Samples.columns("infinite", null).skippingBadRows();
    assertThat(Samples.read(Samples.file("types.parquet"), skipping).times())
        .isEqualTo(Collections.nCopies(6, TIMES.get(0)));
  }

  @Test
  void aFileThatIsCutShortIsRefused() throws IOException {
    byte[] whole = bytes("snappy.parquet");
    for (int length : new int[] {4, 5, 100, whole.length - 8, whole.length - 1}) {
      assertRefused(() -> times(Arrays.copyOf(whole, length)), "Parquet file is cut short");
    }
  }

  @Test
  void filesJoinedByCatAreRefusedAndTheirFolderIsRead() throws IOException {
    byte[] one = bytes("snappy.parquet");
    assertRefused(() -> times(join(one, one)), "several Parquet files", "their folder");
    Files.write(folder.resolve("a"), one);
    Files.write(folder.resolve("b"), one);
    assertThat(Samples.read(folder, ReadOptions.defaults()).times())
        .isEqualTo(Stream.concat(TIMES.stream(), TIMES.stream()).toList());
  }

  @Test
  void encryptionIsNamed() throws IOException {
    assertRefused(() -> times("PARE\40\0\0\0secretPARE".getBytes(US_ASCII)), "encrypted");
  }

  @Test
  void aTableWhoseFirstColumnIsPar1IsText() throws IOException {
    assertThat(times("PAR1,time\n1,1773532795000\n".getBytes(US_ASCII)))
        .containsExactly(TIMES.get(0));
  }

  @Test
  void aChecksumIsChecked() throws IOException {
    byte[] bytes = bytes("checksums.parquet");
    bytes[80]++;
    assertRefused(() -> times(bytes), "fails its checksum");
  }

  @Test
  void absurdFootersAreRefused() throws IOException {
    List<Consumer<FileMetaData>> faults =
        List.of(
            f -> f.schema.get(0).setNum_children(Integer.MAX_VALUE),
            f -> f.row_groups.get(1).columns.remove(2),
            f -> timeChunk(f).setNum_values(Long.MAX_VALUE),
            f -> timeChunk(f).setDictionary_page_offset(0).setData_page_offset(1L << 40));
    for (Consumer<FileMetaData> fault : faults) {
      byte[] bytes = withFooter("none.parquet", fault);
      assertThatThrownBy(() -> times(bytes), "fault %d", faults.indexOf(fault))
          .hasMessageContaining("Parquet file is damaged");
    }
    byte[] longFooter = bytes("none.parquet");
    longFooter[longFooter.length - 5] = 0x7F;
    assertRefused(() -> times(longFooter), "damaged");
  }

  @Test
  void absurdPageHeadersAreRefused() {
    assertRefused(
        () -> times(withFirstPage(h -> h.setCompressed_page_size(Integer.MAX_VALUE))), "damaged");
    assertRefused(
        () -> times(withFirstPage(h -> h.setUncompressed_page_size(Integer.MAX_VALUE))),
        "too large",
        "-Xmx");
    assertRefused(
        () -> times(withFirstPage(h -> h.dictionary_page_header.setNum_values(Integer.MAX_VALUE))),
        "damaged");
  }

  private Path write(byte[] bytes) throws IOException {
    return Files.write(folder.resolve("changed.parquet"), bytes);
  }

  private static ColumnMetaData timeChunk(FileMetaData footer) {
    return footer.row_groups.get(0).columns.get(1).meta_data;
  }

  private static byte[] withFooter(String name, Consumer<FileMetaData> change) throws IOException {
    byte[] bytes = bytes(name);
    int length = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(bytes.length - 8);
    int start = bytes.length - 8 - length;
    FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(bytes, start, length));
    change.accept(footer);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Util.writeFileMetaData(footer, out);
    ByteBuffer tail = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN);
    tail.putInt(out.size()).put("PAR1".getBytes(US_ASCII));
    return join(Arrays.copyOf(bytes, start), out.toByteArray(), tail.array());
  }

  private static byte[] withFirstPage(Consumer<PageHeader> change) throws IOException {
    byte[] bytes = bytes("zstd.parquet");
    InputStream in = new ByteArrayInputStream(bytes, 4, bytes.length - 4);
    PageHeader header = Util.readPageHeader(in);
    change.accept(header);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Util.writePageHeader(header, out);
    return join(Arrays.copyOf(bytes, 4), out.toByteArray(), in.readAllBytes());
  }
}
