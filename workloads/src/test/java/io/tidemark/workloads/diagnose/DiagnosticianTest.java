package io.tidemark.workloads.diagnose;

import static io.tidemark.workloads.diagnose.MadeTrace.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.workloads.diagnose.Cause.Code;
import io.tidemark.workloads.trace.EpochUnit;
import io.tidemark.workloads.trace.ReadOptions;
import io.tidemark.workloads.trace.TraceReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiagnosticianTest {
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
    assertThat(diagnose("user,bucket,t\n" + rows, AUTO).causes()).isEmpty();
  }

  @Test
  void filesAreSideBySideOrInTheWrongOrder(@TempDir Path folder) throws IOException {
    for (int file = 0; file < 3; file++) {
      Files.writeString(folder.resolve("f" + file), "t\n" + rows(3, i -> "" + (START + 1000L * i)));
    }
    assertThat(Diagnosed.of(TraceReader.open(folder, AUTO)).causes())
        .extracting(Cause::column)
        .containsExactly("_file");

    for (int file = 0; file < 3; file++) {
      long from = START - 3_600_000L * file;
      Files.writeString(folder.resolve("f" + file), "t\n" + rows(20, i -> "" + (from + 1000L * i)));
    }
    assertThat(Diagnosed.of(TraceReader.open(folder, AUTO)).causes())
        .extracting(Cause::code)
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
    assertThat(diagnose(rows, AUTO).causes()).isEmpty();
  }

  @Test
  void theGuardOfAFastClockIsItsArrivalAndThatOfAnUnsetOneADate() throws IOException {
    String rows =
        rows(40, i -> (i == 7 ? START + 3_600_000 : i == 9 ? 5 : START + i) + "," + (START + i));
    ReadOptions options =
        AUTO.withColumns("t", "a", null).withSpelling(EpochUnit.MILLISECONDS, null, null);
    Suspects suspects = diagnose("t,a\n" + rows, options).suspects().orElseThrow();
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
    assertThat(found.causes()).extracting(Cause::line).containsExactly(9L, 10L);
  }

  private static String rows(int count, IntFunction<String> row) {
    return IntStream.range(0, count).mapToObj(row).collect(Collectors.joining("\n", "", "\n"));
  }

  private static Diagnosis diagnose(String text, ReadOptions options) throws IOException {
    return Diagnosed.of(
        TraceReader.open(new ByteArrayInputStream(text.getBytes(UTF_8)), "trace", options));
  }
}
