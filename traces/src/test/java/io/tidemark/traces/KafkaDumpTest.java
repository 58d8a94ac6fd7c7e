package io.tidemark.traces;

import static io.tidemark.traces.Traces.AUTO;
import static io.tidemark.traces.Traces.T;
import static io.tidemark.traces.Traces.assertRefused;
import static io.tidemark.traces.Traces.column;
import static io.tidemark.traces.Traces.times;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.TraceException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KafkaDumpTest {
  private static final ReadOptions BY_PAYLOAD = AUTO.withColumns("value.at", null, "partition");

  private record Read(
      List<Long> times,
      List<Long> lines,
      List<Long> keys,
      List<String> partitions,
      List<String> warnings) {}

  private static String dump(String text) {
    return text.replace('\'', '"').replace("$1", "" + T).replace("$2", "" + (T + 1000));
  }

  private static Read read(String text, ReadOptions options) throws IOException {
    List<Long> times = new ArrayList<>();
    List<Long> lines = new ArrayList<>();
    List<Long> keys = new ArrayList<>();
    List<Integer> partitions = new ArrayList<>();
    try (Cursor reader = Traces.open(dump(text), options)) {
      while (reader.next()) {
        times.add(reader.time());
        lines.add(reader.line());
        keys.add(reader.key());
        partitions.add(reader.partition());
      }
      List<String> names = reader.trace.partitionNames();
      return new Read(
          times,
          lines,
          keys,
          names.isEmpty() ? names : partitions.stream().map(names::get).toList(),
          reader.trace.warnings());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\t", ":", "|", ",", ";", " ", "-", " - ", " | ", "::", "=>", ", ", "#"})
  void anySeparatorIsFoundAndJsonIsNeverCutAtIt(String separator) throws IOException {
    for (String between :
        List.of("", "k~", "~", "{'at':$2,'s':'}~\\''}~", "['a~b',1]~", "NO_HEADERS~{'at':$2}~")) {
      for (String labels : List.of("", "Partition:3~", "Partition:3~Offset:9~Epoch:0~")) {
        String text =
            "CreateTime:$2~%1$s%2$s{'s':'~{','at':$1}\nCreateTime:$2~%1$sk~{'at': $2 }"
                .formatted(labels, between)
                .replace("~", separator);
        Read read = read(text, labels.isEmpty() ? column("value.at") : BY_PAYLOAD);
        assertThat(read.times).as(text).containsExactly(T, T + 1000);
        assertThat(read.partitions)
            .as(text)
            .isEqualTo(labels.isEmpty() ? List.of() : List.of("3", "3"));
      }
    }
  }

  @Test
  void whatTheToolPrintsAroundTheRecordsIsLeftOut() throws IOException {
    String text =
        "$ kafka-console-consumer.sh --topic t\n"
            + "A notice that no version prints yet.\n".repeat(40)
            + """
            CreateTime:$2\tPartition:0\t{'at':$1}
            [2026-03-14 23:59:55,250] WARN [Consumer clientId=c] Node 1 disconnected
            CreateTime:$2\tPartition:0\t{'at':$2}
            [2026-03-14 23:59:59,250] ERROR Error processing message, terminating consumer process:
            org.apache.kafka.common.errors.TimeoutException
            Processed a total of 2 messages
            """;
    Read read = read(text, BY_PAYLOAD);
    assertThat(read.times).containsExactly(T, T + 1000);
    assertThat(read.lines).containsExactly(42L, 44L);
    assertThat(read.warnings).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void aKeyAndAValueMayRunOverSeveralLines(String lineEnd) throws IOException {
    String record =
        "CreateTime:$2\tPartition:0\t{\n\t'id': 1\n}\t{\n\t's': '}',\n\n\t'at':\t%s\n}\n";
    String text =
        record.formatted("$1") + record.formatted("$2") + "Processed a total of 2 messages";
    Read read = read(text.replace("\n", lineEnd), BY_PAYLOAD);
    assertThat(read.times).containsExactly(T, T + 1000);
    assertThat(read.lines).containsExactly(1L, 8L);
    assertThat(read.warnings).isEmpty();
  }

  @Test
  void furtherLinesOfPlainTextAreTakenWithAWarning() throws IOException {
    Read read = read("CreateTime:$1\t<a>\n <b/>\n</a>\nCreateTime:$2\tx", AUTO);
    assertThat(read.times).containsExactly(T, T + 1000);
    assertThat(read.warnings).singleElement().asString().contains("line 2", "print.timestamp");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{'a':1}\n{'a':2}", "x\nPartition:0\ty", "x\n^CCreateTime:$1\ty"})
  void aRecordWithoutItsTimestampDoesNotVanishIntoTheOneBefore(String middle) throws IOException {
    String text = dump("CreateTime:$1\t" + middle + "\nCreateTime:$2\tz");
    assertRefused(text, AUTO, "line 2", "Kafka timestamp", "--skip-bad-rows");
    assertThat(times(text, AUTO.skippingBadRows())).containsExactly(T, T + 1000);
  }

  @Test
  void aValueOverManyLinesHasTheLimitOfARecord() {
    String lines = ("'" + "x".repeat(100_000) + "',\n").repeat(41);
    assertRefused(dump("CreateTime:$1\t{'a':[\n" + lines), AUTO, "line 1", "4000000 characters");
  }

  @Test
  void aKeyThatHoldsTheSeparatorIsWarnedOf() throws IOException {
    String text = "CreateTime:$1~user:1~{}\nCreateTime:$2~shop:1~{}";
    ReadOptions byKey = AUTO.withKeyColumn("key");
    assertThat(read(text.replace('~', ':'), byKey).warnings.get(0)).contains("key.separator");
    assertThat(read(text.replace('~', ':'), AUTO).warnings).isEmpty();
    Read mended = read(text.replace('~', '\t'), byKey);
    assertThat(mended.keys).doesNotHaveDuplicates();
    assertThat(mended.warnings).isEmpty();
  }

  @Test
  void partitionsOfDifferentTopicsAreDifferent() throws IOException {
    String row = "{'topic':'%s','partition':0,'offset':0,'ts':$1}\n";
    String two = row.formatted("a") + row.formatted("b") + row.formatted("a");
    ReadOptions apart = AUTO.withColumns(null, null, "partition");
    assertThat(read(two, apart).partitions).containsExactly("a-0", "b-0", "a-0");
    assertThat(read(row.formatted("a").repeat(2), apart).partitions).containsExactly("0", "0");
    String table = "t,kafka_topic,kafka_partition\n$1,a,0\n$2,b,0";
    assertThat(read(table, AUTO.withColumns(null, null, "kafka_partition")).partitions)
        .containsExactly("a-0", "b-0");
  }

  @Test
  void aDamagedDumpIsReadOrRefusedInOneLine() throws IOException {
    String whole =
        dump(
            "note\nCreateTime:$1:Partition:0:{'k':[1]}:{\n'at':$1\n}\nNO_TIMESTAMP:Partition:1:k:v\nw\n");
    String pieces = "{}[]\"\\:\t\n ";
    Random random = new Random(14);
    for (int round = 0; round < 500; round++) {
      StringBuilder text = new StringBuilder(whole);
      for (int edits = 0; edits < 3; edits++) {
        int at = random.nextInt(text.length());
        text.replace(
            at, at + random.nextInt(9), "" + pieces.charAt(random.nextInt(pieces.length())));
      }
      try {
        assertThat(times(text.toString(), round % 2 == 0 ? AUTO : BY_PAYLOAD)).isNotEmpty();
      } catch (TraceException e) {
        assertThat(e.getMessage()).hasLineCount(1);
      }
    }
  }
}
