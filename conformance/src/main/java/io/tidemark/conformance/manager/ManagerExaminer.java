package io.tidemark.conformance.manager;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.tidemark.conformance.Breach;
import io.tidemark.conformance.Examiner;
import io.tidemark.conformance.Failing;
import io.tidemark.conformance.PartResult;
import io.tidemark.conformance.Rule;
import io.tidemark.conformance.Search;
import io.tidemark.conformance.Vectors;
import io.tidemark.conformance.manager.ManagerStep.Op;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Holds a manager and its strategy to the reference's answers, or else to the invariants. */
public final class ManagerExaminer implements Examiner<ManagerScript> {
  /** The part's name in reports and in the protocol. */
  public static final String PART = "manager";

  /** The name of the part that counts in microseconds and nanoseconds. */
  public static final String UNITS_PART = "time-units";

  private final ManagerSubject subject;
  private final boolean approximate;

  /** Creates the examiner of one subject. */
  public ManagerExaminer(ManagerSubject subject, boolean approximate) {
    this.subject = subject;
    this.approximate = approximate;
  }

  /** Checks an engine, with the steps that the protocol has. */
  public PartResult checkEngine(Search search) {
    return search.run(PART, this, vectors(), RandomBatches::forEngine);
  }

  /** Checks a strategy, with every step and form. */
  public PartResult checkStrategy(Search search) {
    return search.run(
        PART, this, vectors(), random -> RandomBatches.forStrategy(random, MILLISECONDS));
  }

  /** Checks the finer units on a strategy that is right in milliseconds. */
  public PartResult checkUnits(Search search) {
    List<TimeUnit> finer = List.of(TimeUnit.MICROSECONDS, TimeUnit.NANOSECONDS);
    return search
        .run(
            UNITS_PART,
            this,
            Map.of(),
            random -> RandomBatches.forStrategy(random, finer.get(random.nextInt(finer.size()))))
        .blaming(Rule.TIME_UNIT);
  }

  private static Map<String, ManagerScript> vectors() {
    return Vectors.STRATEGIES.cases(ManagerScript::ofVector);
  }

  @Override
  public Optional<Failing<ManagerScript>> run(ManagerScript script) {
    int steps = 0;
    try {
      Function<ManagerStep, ManagerAnswer> manager = subject.start(script.setup());
      List<ManagerJudge> judges = judges(script);
      for (ManagerStep step : script.steps()) {
        steps++;
        ManagerAnswer answer = manager.apply(step);
        judges.forEach(judge -> judge.judge(step, answer));
      }
      return Optional.empty();
    } catch (Breach breach) {
      return Optional.of(new Failing<>(script.firstSteps(steps), breach));
    }
  }

  private List<ManagerJudge> judges(ManagerScript script) {
    ManagerSetup setup = script.setup();
    if (!approximate) {
      return List.of(new SameAnswers(setup));
    }
    return script.has(step -> step.op() == Op.RESTORE || step.form() != BatchForm.ARRAY)
        ? List.of(new Invariants(setup), new Twins(subject, setup))
        : List.of(new Invariants(setup));
  }

  @Override
  public Failing<ManagerScript> explain(Failing<ManagerScript> smallest) {
    return ManagerCause.find(subject, smallest);
  }
}
