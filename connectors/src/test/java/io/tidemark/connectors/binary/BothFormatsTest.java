package io.tidemark.connectors.binary;

import static io.tidemark.connectors.binary.Samples.TIMES;
import static io.tidemark.connectors.binary.Samples.assertRefused;
import static io.tidemark.connectors.binary.Samples.columns;
import static io.tidemark.connectors.binary.Samples.file;
import static io.tidemark.connectors.binary.Samples.read;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.TraceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Parquet and Avro must do alike, on files from other writers. */
class BothFormatsTest {
  private static final long NO_TIME = Long.MIN_VALUE;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "none.parquet",
        "snappy.parquet",
        "gzip.parquet",
        "zstd.parquet",
        "lz4.parquet",
        "brotli.parquet",
        "xz.avro",
        "checksums.parquet",
        "int96.parquet",
        "delta-v2.parquet",
        "split.parquet",
        "polars.parquet",
        "duckdb.parquet",
        "duckdb-v2.parquet",
        "null.avro",
        "deflate.avro",
        "snappy.avro",
        "zstandard.avro",
        "bzip2.avro",
        "polars.avro"
      })
  void everyCodecEncodingAndWriterGivesTheSameRecords(String name) throws IOException {
    Samples.Read read = read(name, null, "city");
    assertThat(read.times()).isEqualTo(TIMES);
    assertThat(read.partitions()).isEqualTo(alternating("Zürich", "Oslo"));
    assertThat(read.lines()).isEqualTo(LongStream.rangeClosed(1, 12).boxed().toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"types.parquet", "types.avro"})
  void everyTypeOfTimeIsFlooredAndOnlyLocalOnesTakeTheZone(String name) throws IOException {
    for (String column :
        "millis micros nanos long double decimal wide text nested.inner.at payload.meta.at"
            .split(" ", -1)) {
      assertThat(inBerlin(name, column)).as(column).isEqualTo(TIMES);
    }
    for (String column : List.of("localMillis", "localMicros", "localNanos", "day")) {
      assertThat(inBerlin(name, column))
          .as(column)
          .isEqualTo(TIMES.stream().map(time -> time - 3_600_000).toList());
    }
    assertThat(inBerlin(name, "early")).isEqualTo(alternating(-1L, -2L));
    assertThat(inBerlin(name, "gaps")).isEqualTo(alternating(NO_TIME, TIMES.get(0)));
    assertThat(inBerlin(name, "never")).isEqualTo(alternating(NO_TIME, NO_TIME));
  }

  @ParameterizedTest
  @CsvSource({
    "parquet avro, flag, true, false",
    "parquet avro, uuid, fedcba98-7654-3210-0123-456789abcdef, fedcba98-7654-3210-0123-456789abcdee",
    "parquet avro, raw, 0xff00, plain",
    "parquet avro, float, 0.7, 1773532928",
    "parquet avro, payload.city, Zürich, Oslo",
    "parquet, uint32, 4294967295, 7",
    "parquet, uint64, 18446744073709551615, 7",
    "parquet, price, -0.05, 12.30",
    "avro, colour, RED, BLUE"
  })
  void anyTypeCanNameAPartition(String formats, String column, String first, String second)
      throws IOException {
    for (String format : formats.split(" ", -1)) {
      assertThat(read("types." + format, "millis", column).partitions())
          .isEqualTo(alternating(first, second));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"lists.parquet", "lists.avro"})
  void aStarMakesEachElementARecord(String name) throws IOException {
    Samples.Read byGroup = read(name, "groups.*.events.*.ts", "groups.*.name");
    assertThat(byGroup.times()).isEqualTo(TIMES);
    assertThat(String.join("", byGroup.partitions())).isEqualTo("aabccccccaaa");
    assertThat(byGroup.lines()).containsExactly(2L, 2L, 2L, 3L, 3L, 3L, 3L, 3L, 3L, 5L, 5L, 5L);

    assertRefused(
        () -> read(name, "groups.*.events.*.ts", "other.*"), "cannot be the elements of both");
    assertThat(String.join("", read(name, "groups.*.events.*.ts", "region").partitions()))
        .isEqualTo("west".repeat(3) + "east".repeat(6) + "west".repeat(3));
  }

  @ParameterizedTest
  @ValueSource(strings = {"none.parquet", "null.avro"})
  void aPackedFileIsRead(String name) throws IOException {
    assertThat(Samples.times(Zstd.compress(Samples.bytes(name)))).isEqualTo(TIMES);
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "avro"})
  void aFileWithoutRowsIsRefusedAloneAndPassedOverInAFolder(String format, @TempDir Path folder)
      throws IOException {
    assertRefused(() -> read("no-rows." + format, null, null), "holds no records");
    Files.copy(file("no-rows." + format), folder.resolve("part-0"));
    Files.copy(file("snappy." + format), folder.resolve("part-1"));
    assertThat(read(folder, ReadOptions.defaults()).times()).isEqualTo(TIMES);
  }

  @ParameterizedTest
  @CsvSource({
    "none.parquet,,city", "delta-v2.parquet,,city", "snappy.parquet,,city",
    "lists.parquet,groups.*.events.*.ts,region", "null.avro,,city", "snappy.avro,,city",
    "lists.avro,groups.*.events.*.ts,region"
  })
  void damageEndsInRecordsOrInOneLine(
      String name, String time, String partition, @TempDir Path folder) throws IOException {
    Random random = new Random(name.hashCode());
    for (int round = 0; round < Integer.getInteger("tidemark.fuzz", 40); round++) {
      byte[] bytes = Samples.bytes(name);
      int at = 5 + random.nextInt(bytes.length - 9);
      int count = random.nextInt(4) == 0 ? 4 : 1;
      Arrays.fill(bytes, at, at + count, (byte) (count > 1 ? 0xFF : random.nextInt()));
      try {
        Samples.Read unused =
            read(Files.write(folder.resolve(name), bytes), columns(time, partition));
      } catch (TraceException e) {
        assertThat(e.getMessage()).doesNotContain("Exception").doesNotContainPattern("\\p{Cc}");
      }
    }
  }

  private static List<Long> inBerlin(String name, String column) throws IOException {
    ZoneId berlin = ZoneId.of("Europe/Berlin");
    return read(file(name), columns(column, null).withSpelling(null, null, berlin)).times();
  }

  private static <T> List<T> alternating(T first, T second) {
    return IntStream.range(0, 12).mapToObj(i -> i % 2 == 0 ? first : second).toList();
  }
}
