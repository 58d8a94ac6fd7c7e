package io.tidemark.strategies;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.strategies.Harness.Form;
import io.tidemark.strategies.Harness.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;

@Tag("kernel")
@PropertyDefaults(tries = 2000, shrinking = ShrinkingMode.OFF)
class StrategyPropertiesTest {
  @Provide
  Arbitrary<Long> seeds() {
    return Arbitraries.randomValue(random -> random.nextLong());
  }

  @Provide
  Arbitrary<StrategySettings> kernels() {
    return Arbitraries.of(Harness.kernels().map(StrategySettings.defaults()::withKernel).toList());
  }

  @Provide
  Arbitrary<String> variants() {
    return Arbitraries.of("batch-max", "sampled", "epoch", "conditional");
  }

  @Provide
  Arbitrary<String> names() {
    return Arbitraries.of(Strategies.names());
  }

  private static Scenario inSomeUnit(long seed) {
    return new Scenario(seed, Harness.UNITS.get(Math.floorMod(seed, Harness.UNITS.size())));
  }

  @Property(seed = "1")
  void exactEqualsPerRecordAfterEveryBatch(
      @ForAll("seeds") long seed, @ForAll("kernels") StrategySettings settings, @ForAll Form form) {
    Scenario scenario = inSomeUnit(seed);
    Harness reference = new Harness(Strategies.PER_RECORD, scenario.config, settings);
    Harness exact = new Harness(Strategies.EXACT, scenario.config, settings);
    for (int from = 0; from < scenario.times.length; ) {
      long[] batch = scenario.batchAt(from);
      long clock = scenario.clock();
      if (scenario.random.nextInt(8) == 0) {
        long restored = scenario.clock();
        reference.manager.advanceTo(restored);
        exact.manager.advanceTo(restored);
      }
      Outcome expected = reference.batch(form, clock, batch);
      int moves = Math.min(1, expected.advances());

      assertThat(exact.batch(form, clock, batch))
          .isEqualTo(
              new Outcome(expected.late(), expected.future(), moves, moves, expected.metrics()));
      from += batch.length;
    }
  }

  @Property(seed = "2", tries = 1000)
  void exactDoesNotDependOnHowTheStreamIsCut(
      @ForAll("seeds") long seed, @ForAll("kernels") StrategySettings settings) {
    Scenario scenario = inSomeUnit(seed);
    long clock = scenario.clock();
    Outcome whole =
        new Harness(Strategies.PER_RECORD, scenario.config, settings)
            .batch(Form.SLICE, clock, scenario.times);
    Harness exact = new Harness(Strategies.EXACT, scenario.config, settings);
    List<Integer> late = new ArrayList<>();
    for (int from = 0; from < scenario.times.length; ) {
      long[] batch = scenario.batchAt(from);
      for (int index : exact.batch(Form.SLICE, clock, batch).late()) {
        late.add(from + index);
      }
      from += batch.length;
    }
    assertThat(late).isEqualTo(whole.late());
    assertThat(exact.manager.metrics()).isEqualTo(whole.metrics());
  }

  @Property(seed = "3")
  void eachVariantFollowsItsRule(
      @ForAll("seeds") long seed,
      @ForAll("kernels") StrategySettings settings,
      @ForAll("variants") String name,
      @ForAll Form form) {
    Scenario scenario = inSomeUnit(seed);
    int sampleEvery = 1 + scenario.random.nextInt(12);
    Duration interval = scenario.interval();
    RuleModel model = new RuleModel(name, scenario.config, sampleEvery, interval.toMillis());
    Harness subject =
        new Harness(
            name,
            scenario.config,
            settings.withSampleEvery(sampleEvery).withEpoch(interval).withThreshold(interval));
    for (int from = 0; from < scenario.times.length; ) {
      long[] batch = scenario.batchAt(from);
      long clock = scenario.clock();
      assertThat(subject.batch(form, clock, batch)).isEqualTo(model.batch(clock, batch));
      from += batch.length;
    }
  }

  @Property(seed = "4", tries = 600)
  void aRestoredStrategyGoesOnAsIfNothingHappened(
      @ForAll("seeds") long seed, @ForAll("names") String name) {
    Scenario scenario = inSomeUnit(seed);
    Harness original = new Harness(name, scenario.config, StrategySettings.defaults());
    for (int from = 0; from < scenario.times.length; ) {
      Harness restored = new Harness(name, scenario.config, StrategySettings.defaults());
      restored.manager.advanceTo(original.manager.currentWatermark());
      restored.strategy.restoreState(original.strategy.saveState());
      long[] batch = scenario.batchAt(from);
      long clock = scenario.clock();

      Outcome expected = original.batch(Form.SLICE, clock, batch);
      Outcome actual = restored.batch(Form.SLICE, clock, batch);

      assertThat(actual.late()).isEqualTo(expected.late());
      assertThat(actual.updates()).isEqualTo(expected.updates());
      assertThat(actual.metrics().watermark()).isEqualTo(expected.metrics().watermark());
      from += batch.length;
    }
  }
}
