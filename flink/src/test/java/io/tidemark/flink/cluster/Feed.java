package io.tidemark.flink.cluster;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/**
 * A replayable, partitioned source that the test appends to while the job runs. Subtask s of p
 * reads partitions s, s + p and so on, each as a split.
 */
final class Feed<T> implements Source<T, Feed.Position, Feed.Position> {
  private static final long serialVersionUID = 1;

  private final Shared<List<List<T>>> partitions;
  private final Shared<Set<Integer>> ended = new Shared<>(ConcurrentHashMap.newKeySet());

  Feed(int count) {
    partitions =
        new Shared<>(Stream.<List<T>>generate(CopyOnWriteArrayList::new).limit(count).toList());
  }

  void append(int partition, List<T> elements) {
    partitions.get().get(partition).addAll(elements);
  }

  void end(int partition) {
    ended.get().add(partition);
  }

  void end() {
    IntStream.range(0, partitions.get().size()).forEach(this::end);
  }

  @Override
  public Boundedness getBoundedness() {
    return Boundedness.CONTINUOUS_UNBOUNDED;
  }

  @Override
  public SourceReader<T, Position> createReader(SourceReaderContext context) {
    return new Reader(context);
  }

  @Override
  public SplitEnumerator<Position, Position> createEnumerator(
      SplitEnumeratorContext<Position> context) {
    return new NothingToAssign();
  }

  @Override
  public SplitEnumerator<Position, Position> restoreEnumerator(
      SplitEnumeratorContext<Position> context, Position checkpoint) {
    return new NothingToAssign();
  }

  @Override
  public SimpleVersionedSerializer<Position> getSplitSerializer() {
    return new PositionSerializer();
  }

  @Override
  public SimpleVersionedSerializer<Position> getEnumeratorCheckpointSerializer() {
    return new PositionSerializer();
  }

  record Position(int partition, int offset) implements SourceSplit {
    @Override
    public String splitId() {
      return Integer.toString(partition);
    }
  }

  private final class Reader implements SourceReader<T, Position> {
    private final SourceReaderContext context;
    private final List<Position> positions = new ArrayList<>();

    Reader(SourceReaderContext context) {
      this.context = context;
    }

    @Override
    public void addSplits(List<Position> restored) {
      positions.addAll(restored);
    }

    @Override
    public void start() {
      if (positions.isEmpty()) {
        IntStream.range(0, partitions.get().size())
            .filter(p -> p % context.currentParallelism() == context.getIndexOfSubtask())
            .forEach(p -> positions.add(new Position(p, 0)));
      }
    }

    @Override
    public InputStatus pollNext(ReaderOutput<T> output) {
      boolean allEnded = positions.stream().allMatch(at -> ended.get().contains(at.partition()));
      InputStatus status = allEnded ? InputStatus.END_OF_INPUT : InputStatus.NOTHING_AVAILABLE;
      for (int i = 0; i < positions.size(); i++) {
        Position at = positions.get(i);
        SourceOutput<T> split = output.createOutputForSplit(at.splitId());
        List<T> elements = partitions.get().get(at.partition());
        if (at.offset() < elements.size()) {
          split.collect(elements.get(at.offset()));
          positions.set(i, new Position(at.partition(), at.offset() + 1));
          status = InputStatus.MORE_AVAILABLE;
        }
      }
      return status;
    }

    @Override
    public CompletableFuture<Void> isAvailable() {
      return new CompletableFuture<Void>().completeOnTimeout(null, 10, MILLISECONDS);
    }

    @Override
    public List<Position> snapshotState(long checkpointId) {
      return List.copyOf(positions);
    }

    @Override
    public void notifyNoMoreSplits() {}

    @Override
    public void close() {}
  }

  private static final class NothingToAssign implements SplitEnumerator<Position, Position> {
    @Override
    public void start() {}

    @Override
    public void handleSplitRequest(int subtask, String host) {}

    @Override
    public void addSplitsBack(List<Position> splits, int subtask) {}

    @Override
    public void addReader(int subtask) {}

    @Override
    public Position snapshotState(long checkpointId) {
      return new Position(0, 0);
    }

    @Override
    public void close() {}
  }

  private static final class PositionSerializer implements SimpleVersionedSerializer<Position> {
    @Override
    public int getVersion() {
      return 1;
    }

    @Override
    public byte[] serialize(Position at) {
      return ByteBuffer.allocate(8).putInt(at.partition()).putInt(at.offset()).array();
    }

    @Override
    public Position deserialize(int version, byte[] bytes) {
      ByteBuffer buffer = ByteBuffer.wrap(bytes);
      return new Position(buffer.getInt(), buffer.getInt());
    }
  }
}
