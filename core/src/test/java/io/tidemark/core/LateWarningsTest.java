package io.tidemark.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LateWarningsTest {
  @ParameterizedTest
  @ValueSource(longs = {0, -50_000})
  void eachLateRecordIsInOneWarningAndWarningsAreRare(long start) {
    List<Long> counts = new ArrayList<>();
    LateWarnings warnings = new LateWarnings(counts::add);
    long due = start + LateWarnings.INTERVAL_MILLIS;
    warnings.add(0, start);
    warnings.add(1, start);
    warnings.add(2, start);
    warnings.add(3, due - 1);
    assertThat(counts).containsExactly(1L);
    assertThat(warnings.millisUntilDue(due - 1)).isEqualTo(1);

    warnings.add(0, due);
    warnings.add(7, due);
    warnings.flush();
    warnings.flush();
    assertThat(counts).containsExactly(1L, 5L, 7L);
    assertThat(warnings.millisUntilDue(due)).isEqualTo(Long.MAX_VALUE);
  }
}
