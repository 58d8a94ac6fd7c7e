package io.tidemark.advisor.cause;

import static io.tidemark.advisor.cause.MadeTrace.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.advisor.Traces;
import io.tidemark.advisor.cause.Finding.Code;
import io.tidemark.traces.TraceReader;
import io.tidemark.traces.source.EpochUnit;
import io.tidemark.traces.source.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiagnosisTest {
  private static final ReadOptions AUTO = ReadOptions.defaults();

  @Test
  void aColumnThatHelpsOnlyByItsManyValuesOrByFollowingTheTimeIsNotNamed() throws IOException {
    Random random = new Random(1);
    String rows =
        rows(
            600,
            i -> {
              long time = START + 1000L * i - random.nextInt(20_000);
              return "u" + random.nextInt(200) + ",b" + (time - START + 20_000) / 2000 + "," + time;
            });
    assertThat(diagnose("user,bucket,t\n" + rows, AUTO).findings()).isEmpty();
  }

  @Test
  void aSnapshotWithoutOrderBeforeLiveRowsHasNoWrongClock() throws IOException {
    for (int seed = 0; seed < 10; seed++) {
      Random random = new Random(seed);
      String rows =
          rows(
              180,
              i -> "" + (i < 60 ? START - random.nextLong(2_600_000_000L) : START + 1000L * i));
      assertThat(diagnose("t\n" + rows, AUTO).findings())
          .noneMatch(found -> found.code() == Code.WRONG_CLOCK);
    }
  }

  @Test
  void filesAreSideBySideOrInTheWrongOrder(@TempDir Path folder) throws IOException {
    for (int file = 0; file < 3; file++) {
      Files.writeString(folder.resolve("f" + file), "t\n" + rows(3, i -> "" + (START + 1000L * i)));
    }
    assertThat(diagnose(AUTO, folder).findings())
        .extracting(Finding::column)
        .containsExactly("_file");

    for (int file = 0; file < 3; file++) {
      long from = START - 3_600_000L * file;
      Files.writeString(folder.resolve("f" + file), "t\n" + rows(20, i -> "" + (from + 1000L * i)));
    }
    assertThat(diagnose(AUTO, folder).findings())
        .extracting(Finding::code)
        .containsExactly(Code.REWIND);
  }

  @Test
  void aFaultInASpareColumnMakesNoRowBad() throws IOException {
    String rows =
        rows(
            1100,
            i ->
                "CreateTime:"
                    + (START + i)
                    + (i < 1098
                        ? "\t{\"shop\":\"a\"}"
                        : i == 1098 ? "\t{\"shop\":1,\"shop\":2}" : "\t{\"shop\":}"));
    assertThat(diagnose(rows, AUTO).findings()).isEmpty();
  }

  @Test
  void theGuardOfAFastClockIsItsArrivalAndThatOfAnUnsetOneADate() throws IOException {
    String rows =
        rows(40, i -> (i == 7 ? START + 3_600_000 : i == 9 ? 5 : START + i) + "," + (START + i));
    ReadOptions options =
        AUTO.withColumns("t", "a", null).withSpelling(EpochUnit.MILLISECONDS, null, null);
    WrongClocks suspects = diagnose("t,a\n" + rows, options).wrongClocks();
    assertThat(suspects.count()).isEqualTo(2);
    assertThat(suspects.describeGuards())
        .isEqualTo(
            "times more than 1 min ahead of their arrival, and times before 2009-10-09T00:00:00Z");
  }

  @Test
  void theEndsOfTimeOverflowNothing() throws IOException {
    String rows =
        rows(40, i -> "" + (i == 7 ? Long.MAX_VALUE : i == 8 ? -Long.MAX_VALUE : START + i));
    Diagnosis found = diagnose("t\n" + rows, AUTO.withSpelling(EpochUnit.MILLISECONDS, null, null));
    assertThat(found.findings()).extracting(Finding::line).containsExactly(9L, 10L);
  }

  @Test
  void aDumpThatIsReadAsOnePartitionIsWarnedOf(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("0"), "CreateTime:" + START + "\tPartition:0\tv\n");
    Files.writeString(folder.resolve("1"), "CreateTime:" + START + "\tPartition:1\tv\n");
    assertThat(diagnose(AUTO.withColumns(null, null, ReadOptions.NONE), folder).findings())
        .singleElement()
        .asString()
        .contains("several partitions");
    assertThat(diagnose(AUTO, folder).findings()).isEmpty();
  }

  @Test
  void oneWrongTimeIsFoundInATraceThatIsOnlySampled() throws IOException {
    String rows = rows(300_000, i -> "" + (START + 10L * i + (i == 204_100 ? 7_200_000 : 0)));
    assertThat(diagnose("t\n" + rows, AUTO).findings())
        .extracting(Finding::line)
        .containsExactly(204_102L);
  }

  private static String rows(int count, IntFunction<String> row) {
    return IntStream.range(0, count).mapToObj(row).collect(Collectors.joining("\n", "", "\n"));
  }

  private static Diagnosis diagnose(String text, ReadOptions options) throws IOException {
    return Diagnosis.of(Traces.read(text, options), Diagnosis.USUAL_LATE_SHARE);
  }

  private static Diagnosis diagnose(ReadOptions options, Path folder) throws IOException {
    return Diagnosis.of(TraceReader.read(folder, options), Diagnosis.USUAL_LATE_SHARE);
  }
}
