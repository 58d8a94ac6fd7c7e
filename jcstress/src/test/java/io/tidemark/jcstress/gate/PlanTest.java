package io.tidemark.jcstress.gate;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.jcstress.scenario.ManagerRaces.SharedManager;
import io.tidemark.strategies.Strategies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.openjdk.jcstress.infra.runners.TestList;

/** A check can leave the plan only together with its scenario and its promise in the manual. */
class PlanTest {
  private static final Pattern CODE = Pattern.compile("`([^`]+)`");

  private final List<Check> plan = Check.plan();

  @Test
  void everyCompiledScenarioRunsOnARealClass() {
    assertThat(plan.stream().filter(c -> !c.control()).map(c -> c.scenario().getCanonicalName()))
        .hasSameElementsAs(TestList.tests());
  }

  @Test
  void everyScenarioFitsTwoCoresAndSaysWhatItChecks() {
    assertThat(plan)
        .allSatisfy(
            check -> {
              assertThat(check.info().threads()).isEqualTo(2);
              assertThat(check.info().description()).endsWith(".");
            });
  }

  @Test
  void everyRegisteredStrategyIsChecked() {
    assertThat(plan.stream().filter(c -> c.scenario() == SharedManager.class).map(Check::subject))
        .containsAll(Strategies.names())
        .contains("per-record", "batch-max", "sampled", "epoch", "conditional", "exact");
  }

  @Test
  void theManualListsExactlyThePlan() throws IOException {
    List<String> promised = new ArrayList<>();
    Files.readAllLines(Path.of("../docs/concurrency.md")).stream()
        .dropWhile(line -> !line.equals("| scenario | the race | subjects | controls |"))
        .skip(2)
        .takeWhile(line -> line.startsWith("|"))
        .forEach(
            row -> {
              String[] cells = row.split("\\|", -1);
              String scenario = names(cells[1]).get(0);
              List<String> subjects =
                  cells[3].contains("every strategy") ? Strategies.names() : names(cells[3]);
              subjects.forEach(subject -> promised.add(scenario + "/" + subject));
              names(cells[4])
                  .forEach(control -> promised.add(scenario + "/" + control + " (control)"));
            });
    assertThat(plan.stream().map(c -> c.name() + (c.control() ? " (control)" : "")))
        .containsExactlyInAnyOrderElementsOf(promised);
  }

  private static List<String> names(String cell) {
    return CODE.matcher(cell).results().map(match -> match.group(1)).toList();
  }
}
