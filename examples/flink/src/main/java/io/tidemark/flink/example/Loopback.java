package io.tidemark.flink.example;

import java.net.InetAddress;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;

/** Keeps an embedded cluster off the network. By default it takes jobs from any host. */
public final class Loopback {
  private Loopback() {}

  /** Returns a cluster, not yet started, that listens only on free loopback ports. */
  public static MiniCluster cluster(Configuration settings, int slots) {
    String address = InetAddress.getLoopbackAddress().getHostAddress();
    Configuration bound =
        new Configuration(settings)
            .set(JobManagerOptions.ADDRESS, address)
            .set(JobManagerOptions.BIND_HOST, address)
            .set(TaskManagerOptions.HOST, address)
            .set(TaskManagerOptions.BIND_HOST, address)
            .set(RestOptions.ADDRESS, address)
            .set(RestOptions.BIND_ADDRESS, address);
    return new MiniCluster(
        new MiniClusterConfiguration.Builder()
            .setConfiguration(bound)
            .setNumSlotsPerTaskManager(slots)
            .withRandomPorts()
            .build());
  }
}
