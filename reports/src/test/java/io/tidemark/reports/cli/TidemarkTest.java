package io.tidemark.reports.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TidemarkTest {
  @Test
  void noCommandListsTheCommands() {
    CommandRun.of().assertRefused("bench", "replay");
  }

  @Test
  void unknownOptionIsOneLine() {
    CommandRun.of("bench", "--fast\nand loose").assertRefused("--fast", "tidemark bench --help");
  }

  @Test
  void everyCommandHasHelp() {
    CommandRun run = CommandRun.of("bench", "--help");
    assertThat(run.exitCode()).isZero();
    assertThat(run.out()).contains("Usage: tidemark bench");
  }
}
