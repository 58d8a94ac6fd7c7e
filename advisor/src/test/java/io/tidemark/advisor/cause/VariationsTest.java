package io.tidemark.advisor.cause;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.advisor.cause.Finding.Code;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each fault must be named, and nothing else, whatever the size, the rate and the columns. */
class VariationsTest {
  @ParameterizedTest
  @EnumSource
  void inShortTraces(Fault fault) throws IOException {
    assertNamed(fault, 2, 12, 120);
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void inManyTraces(Fault fault) throws IOException {
    assertNamed(fault, 4, 10, 40, 800);
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(names = {"SORTED_BY_KEY", "SENDER_STOPS"})
  void inATraceThatIsSampled(Fault fault) throws IOException {
    assertNamed(fault, 1, 400_000);
  }

  private static void assertNamed(Fault fault, int seeds, int... sizes) throws IOException {
    List<String> wrong = new ArrayList<>();
    for (int size : sizes) {
      for (int seed = 0; seed < seeds; seed++) {
        MadeTrace trace = new MadeTrace(1000L * size + seed, size);
        fault.spoil.accept(trace);
        Diagnosis found = trace.diagnose();
        List<Code> codes =
            found.findings().stream()
                .map(Finding::code)
                .filter(code -> !fault.tolerated.contains(code))
                .toList();
        if (!codes.equals(fault.expected)) {
          wrong.add(trace + ": " + codes);
        } else if (found.has(Code.WRONG_CLOCK) && trace.misjudgedBy(found.wrongClocks()) > 0) {
          wrong.add(trace + ": other suspects");
        }
      }
    }
    assertThat(wrong).isEmpty();
  }
}
