package io.tidemark.flink.cluster;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Shows the test the records and watermarks of a stream as they pass, committed or not. */
final class Tap<T> extends AbstractStreamOperator<T> implements OneInputStreamOperator<T, T> {
  private static final long serialVersionUID = 1;

  private record Mark(int subtask, int attempt, long time) {}

  private final Shared<Queue<T>> records = new Shared<>(new ConcurrentLinkedQueue<>());
  private final Shared<Queue<Mark>> marks = new Shared<>(new ConcurrentLinkedQueue<>());

  static <T> Tap<T> on(DataStream<T> stream) {
    Tap<T> tap = new Tap<>();
    stream.transform("tap", stream.getType(), tap).setParallelism(stream.getParallelism());
    return tap;
  }

  List<T> records() {
    return List.copyOf(records.get());
  }

  /** Returns what a subtask saw in one attempt; each restart after a failure begins the next. */
  List<Long> watermarks(int subtask, int attempt) {
    return marks.get().stream()
        .filter(mark -> mark.subtask() == subtask && mark.attempt() == attempt)
        .map(Mark::time)
        .toList();
  }

  @Override
  public void processElement(StreamRecord<T> element) {
    records.get().add(element.getValue());
  }

  @Override
  public void processWatermark(Watermark mark) {
    TaskInfo task = getRuntimeContext().getTaskInfo();
    marks
        .get()
        .add(new Mark(task.getIndexOfThisSubtask(), task.getAttemptNumber(), mark.getTimestamp()));
  }
}
