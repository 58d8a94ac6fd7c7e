package io.tidemark.enginetests;

import java.net.URL;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.types.Row;

/** An embedded Flink cluster that listens only on loopback. */
final class FlinkCluster implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";

  // Static, since the job's functions reach the cluster as serialised copies.
  private static final Queue<Row> EMITTED = new ConcurrentLinkedQueue<>();

  private final MiniCluster cluster;

  FlinkCluster() throws Exception {
    this(1);
  }

  FlinkCluster(int slots) throws Exception {
    Configuration onLoopback =
        new Configuration()
            .set(JobManagerOptions.ADDRESS, LOOPBACK)
            .set(JobManagerOptions.BIND_HOST, LOOPBACK)
            .set(TaskManagerOptions.HOST, LOOPBACK)
            .set(TaskManagerOptions.BIND_HOST, LOOPBACK)
            .set(RestOptions.ADDRESS, LOOPBACK)
            .set(RestOptions.BIND_ADDRESS, LOOPBACK);
    cluster =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(onLoopback)
                .setNumSlotsPerTaskManager(slots)
                .withRandomPorts()
                .build());
    cluster.start();
  }

  /**
   * Runs one job at a time to its end. {@code userCode} has its classes that are not on the class
   * path.
   */
  List<Row> collect(DataStream<Row> results, URL... userCode) throws Exception {
    results.map(FlinkCluster::emit).sinkTo(new DiscardingSink<>());
    JobGraph job = results.getExecutionEnvironment().getStreamGraph().getJobGraph();
    job.setClasspaths(List.of(userCode));
    EMITTED.clear();
    cluster.executeJobBlocking(job);
    return List.copyOf(EMITTED);
  }

  void submit(JobGraph job) throws Exception {
    cluster.submitJob(job).get();
  }

  void cancel(JobGraph job) throws Exception {
    cluster.cancelJob(job.getJobID()).get();
  }

  private static boolean emit(Row row) {
    return EMITTED.add(row);
  }

  @Override
  public void close() throws Exception {
    cluster.close();
  }
}
