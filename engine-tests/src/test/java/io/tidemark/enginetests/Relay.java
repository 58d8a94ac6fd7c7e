package io.tidemark.enginetests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Stands before the test's broker on loopback, and keeps its answers from chosen clients. */
final class Relay implements AutoCloseable {
  private final ServerSocket server = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Set<String> paused = ConcurrentHashMap.newKeySet();

  Relay() throws IOException {}

  String address() {
    return "127.0.0.1:" + server.getLocalPort();
  }

  void forwardTo(int port) {
    start(
        () -> {
          while (true) {
            Socket client = server.accept();
            start(() -> serve(client, port));
          }
        });
  }

  void pause(String clientId) {
    paused.add(clientId);
  }

  void resume(String clientId) {
    paused.remove(clientId);
  }

  private Void serve(Socket client, int port) throws IOException, InterruptedException {
    try (client;
        Socket broker = new Socket(InetAddress.getLoopbackAddress(), port)) {
      client.setTcpNoDelay(true);
      broker.setTcpNoDelay(true);
      byte[] buffer = new byte[1 << 16];
      // Each request begins with its client's id, and the first is a small one.
      byte[] size = client.getInputStream().readNBytes(4);
      byte[] first = client.getInputStream().readNBytes(size[3] & 0xff);
      String hello = new String(first, ISO_8859_1);
      broker.getOutputStream().write(size);
      broker.getOutputStream().write(first);
      start(
          () -> {
            try (broker) {
              return client.getInputStream().transferTo(broker.getOutputStream());
            }
          });
      for (int read; (read = broker.getInputStream().read(buffer)) > 0; ) {
        while (paused.stream().anyMatch(hello::contains)) {
          Thread.sleep(50);
        }
        client.getOutputStream().write(buffer, 0, read);
      }
    }
    return null;
  }

  // A thread ends by an exception when either side closes.
  private void start(Callable<?> work) {
    var unused = threads.submit(work);
  }

  @Override
  public void close() throws IOException {
    server.close();
    threads.shutdownNow();
  }
}
