package io.tidemark.connectors.kafka;

import io.tidemark.core.text.Durations;
import io.tidemark.traces.source.TraceException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Reads a topic as it grows. It polls on a thread of its own, so that our pauses delay no arrival.
 */
final class Follower extends Feed {
  private static final Duration POLL = Duration.ofMillis(100);

  private static final int POLLS_KEPT = 256;

  private final Duration length;
  private final BlockingQueue<List<TopicRecord>> polls = new ArrayBlockingQueue<>(POLLS_KEPT);
  private final FutureTask<?> polling = new FutureTask<>(this::poll);
  private Iterator<TopicRecord> current = Collections.emptyIterator();

  Follower(Fetcher fetcher, Duration length) {
    super(
        fetcher,
        "no committed record came in "
            + Durations.exact(length.toMillis())
            + "; follow it for longer");
    this.length = length;
    Thread thread = new Thread(polling, "tidemark-kafka-follow");
    thread.setDaemon(true);
    thread.start();
  }

  private Map<TopicPartition, Long> poll() throws InterruptedException {
    try (fetcher) {
      Consumer<byte[], byte[]> consumer = fetcher.consumer;
      consumer.assign(fetcher.partitions().stream().map(partition -> partition.id).toList());
      fetcher.partitions().forEach(partition -> consumer.seek(partition.id, partition.end));
      for (long start = System.nanoTime(); System.nanoTime() - start < length.toNanos(); ) {
        List<TopicRecord> records = new ArrayList<>();
        consumer.poll(POLL).forEach(record -> records.add(new TopicRecord(record)));
        polls.put(records);
      }
      // A poll does not tell a broker that has gone from a topic that is quiet.
      return consumer.endOffsets(consumer.assignment(), fetcher.patience);
    }
  }

  @Override
  @Nullable TopicRecord next() throws TraceException {
    try {
      while (!current.hasNext()) {
        if (polling.isDone() && polls.isEmpty()) {
          polling.get();
          return null;
        }
        List<TopicRecord> polled = polls.poll(POLL.toMillis(), TimeUnit.MILLISECONDS);
        current = polled == null ? current : polled.iterator();
      }
      return current.next();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof TimeoutException
          ? new TraceException("the broker stopped answering; run again when it is back")
          : ClientFailures.explain(Objects.requireNonNull(e.getCause()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new TraceException("the reading was interrupted", e);
    }
  }

  @Override
  public void close() {
    polling.cancel(/* mayInterruptIfRunning= */ true);
  }
}
