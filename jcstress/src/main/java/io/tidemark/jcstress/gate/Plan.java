package io.tidemark.jcstress.gate;

import io.tidemark.core.partition.PartitionDelivery;
import io.tidemark.core.partition.PartitionIdling;
import io.tidemark.core.partition.PartitionWaking;
import io.tidemark.jcstress.scenario.FirstUpdates;
import io.tidemark.jcstress.scenario.LateCounts;
import io.tidemark.jcstress.scenario.ManagerReader;
import io.tidemark.jcstress.scenario.MergerReader;
import io.tidemark.jcstress.scenario.MetricsSnapshot;
import io.tidemark.jcstress.scenario.SharedManager;
import io.tidemark.jcstress.scenario.SmallStep;
import io.tidemark.jcstress.scenario.UpdateAgainstAdvance;
import io.tidemark.jcstress.scenario.UpdateAgainstUpdate;
import io.tidemark.jcstress.subject.MergerOutput;
import io.tidemark.jcstress.subject.RacyCounters;
import io.tidemark.jcstress.subject.RealManager;
import io.tidemark.jcstress.subject.RelaxedManager;
import io.tidemark.jcstress.subject.StoringAdvance;
import io.tidemark.strategies.Strategies;
import java.util.ArrayList;
import java.util.List;

/** Every check that a run must make. PlanTest holds it against the scenarios and the manual. */
final class Plan {
  private final List<Check> checks = new ArrayList<>();

  private Plan() {
    List<String> manager = List.of(RealManager.NAME);
    add(FirstUpdates.class, manager, RelaxedManager.NAME);
    add(UpdateAgainstUpdate.class, manager, RelaxedManager.NAME);
    add(SmallStep.class, manager, RelaxedManager.NAME);
    add(UpdateAgainstAdvance.class, manager, RelaxedManager.NAME, StoringAdvance.NAME);
    add(ManagerReader.class, manager, RelaxedManager.NAME, StoringAdvance.NAME);
    add(LateCounts.class, manager, RacyCounters.NAME);
    add(MetricsSnapshot.class, manager, RacyCounters.NAME);
    add(SharedManager.class, Strategies.names());
    add(
        MergerReader.class,
        List.of(MergerOutput.BUFFERED, MergerOutput.TOURNAMENT),
        MergerOutput.UNGUARDED);
    List<String> partition = List.of("Partition");
    add(PartitionDelivery.class, partition, PartitionDelivery.DEFERRED_SINK);
    add(PartitionIdling.class, partition);
    add(PartitionWaking.class, partition);
  }

  static List<Check> checks() {
    return List.copyOf(new Plan().checks);
  }

  private void add(Class<?> scenario, List<String> subjects, String... controls) {
    for (String subject : subjects) {
      checks.add(new Check(scenario, subject, false));
    }
    for (String control : controls) {
      checks.add(new Check(scenario, control, true));
    }
  }
}
