package io.tidemark.flink.cluster;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.stream.StreamSupport;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.runtime.checkpoint.CheckpointException;
import org.apache.flink.runtime.checkpoint.CheckpointFailureReason;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.executiongraph.AccessExecutionVertex;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.testutils.InMemoryReporter;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ExceptionUtils;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** The one MiniCluster of the integration tests. They wait for conditions, never for a time. */
final class Cluster implements AutoCloseable {
  private static final int PATIENCE_MINUTES = 3;
  private static final int SLOTS = 140;
  private static final Set<CheckpointFailureReason> FAULTS =
      Set.of(
          CheckpointFailureReason.CHECKPOINT_ASYNC_EXCEPTION,
          CheckpointFailureReason.CHECKPOINT_DECLINED,
          CheckpointFailureReason.FINALIZE_CHECKPOINT_FAILURE,
          CheckpointFailureReason.IO_EXCEPTION);

  private final InMemoryReporter reporter = InMemoryReporter.createWithRetainedMetrics();
  private final MiniCluster flink = onLoopback(reporter.addToConfiguration(new Configuration()));

  /** Hands the cluster to each test that has a parameter for it, and closes it after the last. */
  static final class Resolver implements ParameterResolver {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == Cluster.class;
    }

    @Override
    public Cluster resolveParameter(ParameterContext parameter, ExtensionContext context) {
      return context
          .getRoot()
          .getStore(ExtensionContext.Namespace.GLOBAL)
          .getOrComputeIfAbsent(Cluster.class);
    }
  }

  Cluster() throws Exception {
    flink.start();
  }

  static StreamExecutionEnvironment environment(int parallelism) {
    return environment(parallelism, new Configuration());
  }

  static StreamExecutionEnvironment environment(int parallelism, Configuration configuration) {
    configuration.set(PipelineOptions.AUTO_WATERMARK_INTERVAL, Duration.ofMillis(20));
    return new StreamExecutionEnvironment(configuration).setParallelism(parallelism);
  }

  static void checkpointOnlyOnRequest(StreamExecutionEnvironment env) {
    // Flink draws the time of the first periodic checkpoint from the whole interval.
    env.enableCheckpointing(Duration.ofDays(36_500).toMillis());
  }

  Job submit(StreamExecutionEnvironment env) throws Exception {
    return new Job(flink.submitJob(env.getStreamGraph().getJobGraph()).get().getJobID());
  }

  @Override
  public void close() throws Exception {
    flink.close();
  }

  /** A submitted job, which closing cancels. */
  final class Job implements AutoCloseable {
    private final JobID id;
    private final CompletableFuture<JobResult> result;

    private Job(JobID id) {
      this.id = id;
      this.result = flink.requestJobResult(id);
    }

    void await(String what, Callable<Boolean> condition) throws Exception {
      long start = System.nanoTime();
      while (!condition.call()) {
        if (result.isDone()) {
          finish(); // Throws the job's own failure, if it has one.
          assertThat(condition.call()).as("%s, by the job's end", what).isTrue();
        }
        assertThat(System.nanoTime() - start)
            .as(what)
            .isLessThan(MINUTES.toNanos(PATIENCE_MINUTES));
        Thread.sleep(10);
      }
    }

    JobExecutionResult finish() throws Exception {
      return result
          .get(PATIENCE_MINUTES, MINUTES)
          .toJobExecutionResult(getClass().getClassLoader());
    }

    /**
     * Waits for a job that takes no periodic checkpoints. It needs a last one to end, and Flink's
     * single attempt at that fails if a task is not yet known to be running. So this asks again
     * after a refusal, but not after a fault, and whatever it throws tells of both.
     */
    void finishWithCheckpoint() throws Exception {
      Map<String, Throwable> failures = new LinkedHashMap<>();
      try {
        await("the last checkpoint", () -> endsAfterCheckpoint(failures));
        finish();
      } catch (Exception | AssertionError e) {
        failures.values().forEach(e::addSuppressed);
        throw e;
      }
    }

    private boolean endsAfterCheckpoint(Map<String, Throwable> failures) throws Exception {
      try {
        CompletableFuture.anyOf(result, checkpoint()).get(PATIENCE_MINUTES, MINUTES);
      } catch (ExecutionException e) {
        if (ExceptionUtils.findThrowable(e, CheckpointException.class)
            .filter(failure -> FAULTS.contains(failure.getCheckpointFailureReason()))
            .isPresent()) {
          throw e;
        }
        failures.put(e.getMessage(), e.getCause());
      }
      return result.isDone();
    }

    List<ExecutionState> taskStates() throws Exception {
      var tasks = flink.getExecutionGraph(id).get().getAllExecutionVertices();
      return StreamSupport.stream(tasks.spliterator(), false)
          .map(AccessExecutionVertex::getExecutionState)
          .toList();
    }

    void awaitRunning() throws Exception {
      await(
          "all tasks run",
          () -> taskStates().stream().distinct().toList().equals(List.of(ExecutionState.RUNNING)));
    }

    CompletableFuture<String> checkpoint() {
      return flink.triggerCheckpoint(id);
    }

    String savepoint(String folder) throws Exception {
      return flink.triggerSavepoint(id, folder, false, SavepointFormatType.CANONICAL).get();
    }

    /** Returns what a metric reporter is told of a Tidemark counter, summed over the subtasks. */
    /** Returns a gauge's value in each subtask. */
    List<Object> gauge(String name) {
      return reporter.findMetrics(id, "\\.tidemark\\." + name + "$").values().stream()
          .<Object>map(metric -> ((Gauge<?>) metric).getValue())
          .toList();
    }

    long count(String name) {
      var counters = reporter.findMetrics(id, "\\.tidemark\\." + name + "$").values();
      assertThat(counters).as(name).isNotEmpty();
      return counters.stream().mapToLong(metric -> ((Counter) metric).getCount()).sum();
    }

    @Override
    public void close() throws Exception {
      if (!result.isDone()) {
        var unused = flink.cancelJob(id);
        result.get(PATIENCE_MINUTES, MINUTES);
      }
    }
  }

  /** By default a cluster takes jobs from any host. */
  private static MiniCluster onLoopback(Configuration settings) {
    for (String key :
        List.of(
            "jobmanager.bind-host",
            "taskmanager.host",
            "taskmanager.bind-host",
            "rest.address",
            "rest.bind-address")) {
      settings.setString(key, InetAddress.getLoopbackAddress().getHostAddress());
    }
    return new MiniCluster(
        new MiniClusterConfiguration.Builder()
            .setConfiguration(settings)
            .setNumSlotsPerTaskManager(SLOTS)
            .withRandomPorts()
            .build());
  }
}
