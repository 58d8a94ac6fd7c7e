package io.tidemark.simulator.fidelity;

import static io.tidemark.core.EventTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class StrategyTallyTest {
  @Test
  void aStrategyThatNeverHasAWatermarkLagsFromTheReferencesFirst() {
    StrategyTally tally = new StrategyTally("s");
    tally.addLag(NO_TIME, 100, 100);
    tally.addLag(NO_TIME, 900, 100);
    assertThat(tally.figures().lagMaxMillis()).isEqualTo(800);
    tally.addLag(995, 1000, 100);
    assertThat(tally.figures().lagMaxMillis()).isEqualTo(5);
  }
}
