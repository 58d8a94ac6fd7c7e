package io.tidemark.jmh.subject;

import static io.tidemark.core.EventTime.NO_TIME;

import com.hazelcast.jet.core.WatermarkPolicy;
import io.tidemark.core.BatchResult;
import java.time.Duration;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * Hazelcast Jet's limiting-lag policy. As in the engine, it is told of every record and then asked
 * for its watermark; a record below that is late.
 */
final class JetPeer implements Peer {
  private final WatermarkPolicy policy;

  JetPeer(Duration maxLateness) {
    policy = WatermarkPolicy.limitingLag(maxLateness.toMillis()).get();
  }

  @Override
  public void process(long[] times, int offset, int length, BatchResult result) {
    long before = begin(length, result);
    for (int i = 0; i < length; i++) {
      meet(times[offset + i], i, result);
    }
    end(before, result);
  }

  @Override
  public <T> void process(
      List<? extends T> records, ToLongFunction<? super T> timeOf, BatchResult result) {
    int length = records.size();
    long before = begin(length, result);
    for (int i = 0; i < length; i++) {
      meet(timeOf.applyAsLong(records.get(i)), i, result);
    }
    end(before, result);
  }

  private long begin(int length, BatchResult result) {
    result.begin(length);
    return watermark();
  }

  private void meet(long time, int index, BatchResult result) {
    // The policy subtracts its lag unchecked, so NO_TIME would wrap to the far future.
    if (time != NO_TIME) {
      policy.reportEvent(time);
      if (time < policy.getCurrentWatermark()) {
        result.markLate(index);
      }
    }
  }

  // The policy does not say when it moves, so for the counts a batch is one update.
  private void end(long before, BatchResult result) {
    result.end(1, watermark() > before ? 1 : 0, 0);
  }

  @Override
  public long watermark() {
    return policy.getCurrentWatermark();
  }
}
