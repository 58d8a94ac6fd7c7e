package io.tidemark.flink;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.BatchResult;
import io.tidemark.core.LatePolicy;
import java.util.List;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/** Sends a judged batch's records, in order and timestamped, to the outputs that they belong in. */
final class RecordEmitter<T> {
  private final Output<StreamRecord<T>> output;
  private final OutputTag<T> lateTag;
  private final boolean dropLate;
  private final StreamRecord<T> envelope = new StreamRecord<>(null);

  // Under object reuse Flink copies nothing, and one output's reader may change what it is given.
  private final @Nullable TypeSerializer<T> copier;

  RecordEmitter(
      Output<StreamRecord<T>> output,
      OutputTag<T> lateTag,
      LatePolicy policy,
      RuntimeContext context) {
    this.output = output;
    this.lateTag = lateTag;
    this.dropLate = policy == LatePolicy.DROP;
    this.copier =
        context.isObjectReuseEnabled() && !dropLate
            ? context.createSerializer(lateTag.getTypeInfo())
            : null;
  }

  void emit(List<T> batch, long[] times, BatchResult verdicts) {
    int nextLate = verdicts.nextLate(0);
    int i = 0;
    for (T record : batch) {
      boolean late = i == nextLate;
      if (late) {
        output.collect(lateTag, wrap(copier == null ? record : copier.copy(record), times[i]));
        nextLate = verdicts.nextLate(i + 1);
      }
      if (!(late && dropLate)) {
        output.collect(wrap(record, times[i]));
      }
      i++;
    }
  }

  private StreamRecord<T> wrap(T record, long time) {
    if (time == NO_TIME) {
      envelope.eraseTimestamp();
      return envelope.replace(record);
    }
    return envelope.replace(record, time);
  }
}
