package io.tidemark.conformance.manager;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.conformance.manager.ManagerStep.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Holds an approximate strategy to its own answers: those of a twin that gets every batch as an
 * array and is never restored. A strategy that draws random numbers has no such answers, which
 * shows when further twins differ from the first.
 */
final class Twins implements ManagerJudge {
  private static final int WITNESSES = 20;

  private final ManagerSubject subject;
  private final ManagerSetup setup;
  private final Function<ManagerStep, ManagerAnswer> twin;
  private final List<ManagerStep> steps = new ArrayList<>();
  private final List<ManagerAnswer> answers = new ArrayList<>();
  private boolean leavesItToChance;

  Twins(ManagerSubject subject, ManagerSetup setup) {
    this.subject = subject;
    this.setup = setup;
    this.twin = subject.start(setup);
  }

  @Override
  public void judge(ManagerStep step, ManagerAnswer actual) {
    if (leavesItToChance || step.op() == Op.RESTORE) {
      return;
    }
    ManagerAnswer expected = twin.apply(step.asArray());
    steps.add(step.asArray());
    answers.add(expected);
    if (!expected.equals(actual)) {
      for (int i = 0; i < WITNESSES && !leavesItToChance; i++) {
        leavesItToChance = !steps.stream().map(subject.start(setup)).toList().equals(answers);
      }
      if (!leavesItToChance) {
        SameAnswers.compare(step, NO_TIME, expected, actual);
      }
    }
  }
}
