package io.tidemark.flink.example;

import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The example's own kind of cluster, for the tests of one class. */
final class EmbeddedCluster implements BeforeAllCallback, AfterAllCallback {
  final MiniCluster cluster = Loopback.cluster(new Configuration(), 2);

  @Override
  public void beforeAll(ExtensionContext context) throws Exception {
    cluster.start();
  }

  @Override
  public void afterAll(ExtensionContext context) throws Exception {
    cluster.close();
  }

  String restAddress() {
    return cluster.getRestAddress().join().getAuthority();
  }
}
