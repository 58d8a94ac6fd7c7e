package io.tidemark.reports.results;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.jmh.results.Defaults;
import io.tidemark.jmh.results.Names;
import io.tidemark.reports.SyntheticRun;
import io.tidemark.reports.cli.CommandRun;
import io.tidemark.reports.hypotheses.Hypothesis;
import io.tidemark.reports.hypotheses.Support;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** A file that bench really wrote. Every later release must still open it. */
class FormatVersionOneTest {
  @Test
  void isReadInFullAndComparesEqualToItself() throws IOException, URISyntaxException {
    Path file = Path.of(getClass().getResource("results-v1.json").toURI());
    Results results = ResultFiles.read(file);

    Slice headline = results.grid(Names.BATCH_COST).headline().orElseThrow();
    assertThat(headline.setting()).isEqualTo(Defaults.PARAMS);
    assertThat(headline.cells())
        .extracting(Cell::subject)
        .containsExactlyInAnyOrderElementsOf(SyntheticRun.SUBJECTS);
    assertThat(headline.cells())
        .allMatch(cell -> cell.cost().interval().known() && cell.bytes() >= 0);
    assertThat(results.environment()).containsKeys("cpu", "jdk", "kernel");
    assertThat(Tally.of(Names.EXACT, results.fidelity()).misjudged()).isZero();
    assertThat(Tally.of(Names.BATCH_MAX, results.fidelity()).misjudged()).isPositive();
    assertThat(Hypothesis.judgeAll(results))
        .filteredOn(hypothesis -> hypothesis.support() != Support.NOT_MEASURED)
        .extracting(Hypothesis::id)
        .contains("H1", "H3", "H5", "H6", "H7", "H11");
    assertThat(CommandRun.of("compare", file, file).exitCode()).isZero();
  }
}
