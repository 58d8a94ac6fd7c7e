package io.tidemark.flink;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.util.clock.ManualClock;
import org.junit.jupiter.api.Test;

class LateWarningsTest {
  @Test
  void eachLateRecordIsInOneWarningAndWarningsAreRare() {
    List<String> counts = new ArrayList<>();
    LateWarnings warnings = new LateWarnings(text -> counts.add(text.replaceAll("\\D", "")));
    ManualClock clock = new ManualClock();
    warnings.add(0, clock);
    warnings.add(1, clock);
    warnings.add(2, clock);
    clock.advanceTime(ofMillis(LateWarnings.INTERVAL_MILLIS - 1));
    warnings.add(3, clock);
    assertThat(counts).containsExactly("1");

    clock.advanceTime(ofMillis(1));
    warnings.add(0, clock);
    warnings.add(7, clock);
    warnings.flush();
    warnings.flush();
    assertThat(counts).containsExactly("1", "5", "7");
  }
}
