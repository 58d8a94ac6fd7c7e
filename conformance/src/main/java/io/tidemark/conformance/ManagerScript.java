package io.tidemark.conformance;

import static io.tidemark.core.EventTime.NO_TIME;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.core.LatePolicy;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A case for a manager and its strategy. */
record ManagerScript(ManagerSetup setup, List<ManagerStep> steps) implements Script<ManagerScript> {

  static ManagerScript ofVector(JsonNode vector) {
    ManagerSetup setup =
        new ManagerSetup(
            vector.path("maxLateness").asLong(),
            vector.path("minAdvance").asLong(),
            vector.path("maxFutureSkew").asLong(ManagerSetup.OFF),
            LatePolicy.DROP,
            MILLISECONDS);
    return new ManagerScript(
        setup, vector.path("batches").valueStream().map(ManagerScript::batch).toList());
  }

  private static ManagerStep batch(JsonNode json) {
    return ManagerStep.batch(
        json.path("clock").asLong(),
        json.path("times").valueStream().map(time -> time.asLong(NO_TIME)).toList());
  }

  boolean has(Predicate<ManagerStep> kind) {
    return steps.stream().anyMatch(kind);
  }

  @Override
  public ManagerScript firstSteps(int count) {
    return withSteps(steps.subList(0, count));
  }

  @Override
  public List<Stream<ManagerScript>> simpler() {
    return List.of(
        Edits.withoutAStretch(steps).map(this::withSteps),
        setup.simpler().map(this::withSetup),
        Stream.of(mapSteps(step -> step.withClock(0))),
        Edits.withAVariant(steps, step -> step.simpler(setup.maxLateness())).map(this::withSteps),
        IntStream.range(0, steps.size()).boxed().flatMap(this::cutInTwo));
  }

  // Smaller batches show each move of W, and a batch that stays whole shows that the cut matters.
  private Stream<ManagerScript> cutInTwo(int index) {
    ManagerStep step = steps.get(index);
    List<Long> times = step.times();
    return Stream.of(times.size() / 2, 1, times.size() - 1)
        .filter(cut -> cut > 0 && cut < times.size())
        .distinct()
        .map(cut -> Stream.of(times.subList(0, cut), times.subList(cut, times.size())))
        .map(halves -> halves.map(step::withTimes).toList())
        .map(batches -> withSteps(Edits.spliced(steps, index, index + 1, batches)));
  }

  @Override
  public ManagerScript mapNumbers(LongUnaryOperator change) {
    boolean clocked = usesClock();
    return withSetup(setup.mapNumbers(change))
        .mapSteps(
            step ->
                clocked && step.isBatch()
                    ? step.withClock(change.applyAsLong(step.clock())).mapTimes(change)
                    : step.mapTimes(change));
  }

  @Override
  public ManagerScript moved(long by) {
    long clockBy = setup.guarded() ? setup.unit().toMillis(by) : 0;
    return mapSteps(
        step ->
            step.withClock(Times.moved(step.clock(), clockBy)).mapTimes(t -> Times.moved(t, by)));
  }

  @Override
  public Stream<ManagerScript> withOneMoreDefault() {
    return setup.withOneMoreDefault().map(this::withSetup);
  }

  @Override
  public List<String> words() {
    boolean clocked = usesClock();
    return Stream.concat(Stream.of(setup.words()), steps.stream().map(step -> step.words(clocked)))
        .toList();
  }

  @Override
  public List<ObjectNode> requests() {
    return Stream.concat(Stream.of(setup.request()), steps.stream().map(ManagerStep::request))
        .toList();
  }

  ManagerScript withSteps(List<ManagerStep> others) {
    return new ManagerScript(setup, others);
  }

  private boolean usesClock() {
    return setup.guarded() || has(step -> step.clock() != 0);
  }

  private ManagerScript mapSteps(UnaryOperator<ManagerStep> change) {
    return withSteps(steps.stream().map(change).toList());
  }

  private ManagerScript withSetup(ManagerSetup other) {
    return new ManagerScript(other, steps);
  }
}
