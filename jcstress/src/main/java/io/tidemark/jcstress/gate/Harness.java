package io.tidemark.jcstress.gate;

import io.tidemark.jcstress.subject.Subject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.openjdk.jcstress.Options;
import org.openjdk.jcstress.TestExecutor;
import org.openjdk.jcstress.infra.collectors.TestResult;
import org.openjdk.jcstress.infra.runners.TestConfig;
import org.openjdk.jcstress.os.AffinityMode;
import org.openjdk.jcstress.os.OSSupport;
import org.openjdk.jcstress.os.Scheduler;
import org.openjdk.jcstress.os.SchedulingClass;
import org.openjdk.jcstress.os.topology.Topology;
import org.openjdk.jcstress.vm.CompileMode;
import org.openjdk.jcstress.vm.VMSupport;

/**
 * Runs checks on JCStress's executor. Its command line would not do: it cannot run one test on
 * several subjects, and its exit code tells neither an empty run nor a caught control apart.
 */
final class Harness {
  private Harness() {}

  private record Launch(Check check, Jit jit) {}

  /** Forks each check once in each of the mode's JIT modes, and returns those that reported. */
  static List<Fork> run(Mode mode, List<Check> checks) throws IOException {
    Options options = options(mode);
    Scheduler scheduler = new Scheduler(Topology.get(), options.getCPUCount());
    List<Launch> jobs = new ArrayList<>();
    List<TestConfig> configs = new ArrayList<>();
    for (Check check : checks) {
      // There is no such class for a scenario with more actors than cores, so it ends as missing.
      for (SchedulingClass scheduling :
          scheduler.scheduleClasses(
              check.info().threads(), options.getCPUCount(), AffinityMode.NONE)) {
        for (Jit jit : mode.jits) {
          List<String> jvmOptions = new ArrayList<>(jit.options());
          jvmOptions.add("-D" + Subject.PROPERTY + "=" + check.subject());
          int forkId = jobs.size();
          jobs.add(new Launch(check, jit));
          configs.add(
              new TestConfig(
                  options, check.info(), forkId, jvmOptions, CompileMode.UNIFIED, scheduling));
        }
      }
    }
    Queue<Fork> forks = new ConcurrentLinkedQueue<>();
    new TestExecutor(
            options.verbosity(),
            result -> forks.add(report(jobs.get(result.getConfig().forkId), result)),
            scheduler)
        .runAll(configs);
    return List.copyOf(forks);
  }

  private static Options options(Mode mode) throws IOException {
    // A fork first tries out ever more states, up to strideCount * 256. With the default of 40 that
    // takes longer than the test itself when the states are as large as a partition.
    String line =
        "-strideCount 4 -iters " + mode.iterations + " -time " + Mode.ITERATION.toMillis();
    Options options = new Options(line.split(" ", -1));
    if (!options.parse()) {
      throw new IllegalStateException("JCStress refused the options " + line);
    }
    // Probing adds to static lists of JVM options, so a second round must not repeat it.
    if (!VMSupport.spinWaitHintAvailable()) {
      OSSupport.init();
      VMSupport.initFlags(options);
    }
    return options;
  }

  private static Fork report(Launch job, TestResult result) {
    Fork fork = Fork.of(job.check(), job.jit(), result);
    System.err.printf(
        "%-44s %-13s %,12d samples %,11d forbidden%s%n",
        job.check().name(),
        job.jit(),
        fork.samples(),
        fork.violations(),
        job.check().control() ? " (control)" : "");
    if (fork.error() != null || (fork.violations() > 0 && !job.check().control())) {
      System.err.println("  with " + String.join(" ", result.getConfig().jvmArgs));
      result.getMessages().forEach(System.err::println);
    }
    return fork;
  }
}
