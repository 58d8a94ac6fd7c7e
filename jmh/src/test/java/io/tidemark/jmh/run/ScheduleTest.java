package io.tidemark.jmh.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.jmh.results.Names;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScheduleTest {
  private static final PlannedCell BATCH = PlannedCell.of(Names.BATCH_COST);
  private static final CellGroup HEADLINE = new CellGroup(List.of(BATCH.with("batchSize", 1000)));
  private static final CellGroup OTHER = new CellGroup(List.of(BATCH.with("batchSize", 10)));
  private static final List<CellGroup> BOTH = List.of(HEADLINE, OTHER);

  private final Schedule schedule =
      new Schedule(BOTH, 2, 6, Duration.ofSeconds(100), HEADLINE::equals);

  @Test
  void theLeastRoundsRunHoweverLongTheyTake() {
    assertThat(schedule.after(1, 1_000)).isEqualTo(BOTH);
    assertThat(schedule.after(2, 2_000)).isEmpty();
  }

  @Test
  void furtherRoundsFavourTheHeadlineAndEndAtTheMost() {
    assertThat(schedule.after(2, 1)).containsExactly(HEADLINE);
    assertThat(schedule.after(3, 1)).isEqualTo(BOTH);
    assertThat(schedule.after(4, 1)).containsExactly(HEADLINE);
    assertThat(schedule.after(6, 1)).isEmpty();
  }

  @Test
  void noRoundStartsThatWouldEndPastTheBudget() {
    assertThat(schedule.after(2, 80)).containsExactly(HEADLINE);
    assertThat(schedule.after(2, 81)).isEmpty();
  }

  @Test
  void progressGoesByThePaceOfThisSitting() {
    List<String> lines = new ArrayList<>();
    long[] now = {0};
    var progress = new Schedule.Progress(schedule, 2, 30, lines::add, () -> now[0]);
    for (int fork = 0; fork < 3; fork++) {
      now[0] += Duration.ofSeconds(5).toNanos();
      progress.forkDone(4);
    }
    assertThat(lines).containsExactly(" 66%  round 4, about 0 min 20 s left");
  }

  @Test
  void theSubjectsOfASettingShareAGroupUnlessTheyNeedTheirOwnThreadsOrTimer() {
    PlannedCell jet = BATCH.with("strategy", "jet");
    PlannedCell exact = BATCH.with("strategy", "exact");
    PlannedCell scalar = exact.with("kernel", "scalar");
    PlannedCell piped = PlannedCell.of(Names.PIPELINE).with("strategy", "exact");

    List<CellGroup> groups =
        CellGroup.of(
            List.of(
                jet,
                jet.sampled(),
                exact,
                exact.sampled(),
                scalar,
                piped,
                piped.with("strategy", "jet")));

    assertThat(groups)
        .extracting(CellGroup::isPaired)
        .containsExactly(true, false, false, false, false);
    assertThat(groups.get(0).cells()).containsExactly(jet, exact, scalar);
    assertThat(groups.get(0).twin()).contains(exact);
    assertThat(groups.get(1).twin()).isEmpty();
    assertThat(new CellGroup(List.of(jet)).twin()).contains(jet);
  }
}
