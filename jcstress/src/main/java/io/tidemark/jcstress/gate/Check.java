package io.tidemark.jcstress.gate;

import io.tidemark.core.partition.TwoPartitions;
import io.tidemark.jcstress.scenario.ManagerRaces;
import io.tidemark.jcstress.scenario.MergerReader;
import io.tidemark.strategies.Strategies;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jcstress.infra.TestInfo;
import org.openjdk.jcstress.infra.runners.TestList;

/**
 * One scenario on one subject.
 *
 * @param control whether the subject is broken on purpose, so that the scenario must catch it
 */
record Check(Class<?> scenario, String subject, boolean control) {
  String name() {
    return scenario.getSimpleName() + "/" + subject;
  }

  /** Returns what JCStress's annotation processor recorded of the scenario. */
  TestInfo info() {
    return TestList.getInfo(scenario.getCanonicalName());
  }

  /** Every check that a run must make. PlanTest holds it against the scenarios and the manual. */
  static List<Check> plan() {
    List<String> manager = List.of("WatermarkManager");
    List<String> partition = List.of("Partition");
    return Stream.of(
            on(ManagerRaces.FirstUpdates.class, manager, "RelaxedManager"),
            on(ManagerRaces.UpdateAgainstUpdate.class, manager, "RelaxedManager"),
            on(ManagerRaces.SmallStep.class, manager, "RelaxedManager"),
            on(
                ManagerRaces.UpdateAgainstAdvance.class,
                manager,
                "RelaxedManager",
                "StoringAdvance"),
            on(ManagerRaces.ManagerReader.class, manager, "RelaxedManager", "StoringAdvance"),
            on(ManagerRaces.LateCounts.class, manager, "RacyCounters"),
            on(ManagerRaces.MetricsSnapshot.class, manager, "RacyCounters"),
            on(ManagerRaces.SharedManager.class, Strategies.names()),
            on(
                MergerReader.class,
                List.of("BufferedWatermarks", "TournamentMerger"),
                "UnguardedOutput"),
            on(TwoPartitions.PartitionDelivery.class, partition, "DeferredSink"),
            on(TwoPartitions.PartitionIdling.class, partition),
            on(TwoPartitions.PartitionWaking.class, partition))
        .flatMap(checks -> checks)
        .toList();
  }

  private static Stream<Check> on(Class<?> scenario, List<String> subjects, String... controls) {
    return Stream.concat(
        subjects.stream().map(subject -> new Check(scenario, subject, false)),
        Stream.of(controls).map(control -> new Check(scenario, control, true)));
  }
}
