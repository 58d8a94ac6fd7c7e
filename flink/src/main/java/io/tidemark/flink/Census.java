package io.tidemark.flink;

import java.io.IOException;
import java.util.OptionalLong;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.runtime.taskexecutor.GlobalAggregateManager;

/**
 * One subtask's line to its operator's {@link CensusTally}, which lives in the JobManager as a
 * global aggregate. Each call waits for the JobManager, but never for another subtask.
 */
final class Census {
  private static final int JOIN = 0;
  private static final int LEAVE = 1;
  private static final int REPORT = 2;
  private static final int ABSTAIN = 3;

  private final GlobalAggregateManager jobManager;
  private final TaskInfo task;
  private final String name;

  Census(GlobalAggregateManager jobManager, String operatorId, TaskInfo task) {
    this.jobManager = jobManager;
    this.task = task;
    // The adaptive scheduler keeps a job's aggregates when it rescales it.
    this.name = "tidemark-census-" + operatorId + "-" + task.getNumberOfParallelSubtasks();
  }

  void join() throws IOException {
    send(JOIN, 0, 0);
  }

  void leave() throws IOException {
    send(LEAVE, 0, 0);
  }

  /** Returns the checkpoint's least W if this is the last subtask to report, and else nothing. */
  OptionalLong report(long checkpointId, OptionalLong watermark) throws IOException {
    return send(watermark.isPresent() ? REPORT : ABSTAIN, checkpointId, watermark.orElse(0));
  }

  // Arrays both ways, because Flink's RPC cannot load a job's classes.
  private OptionalLong send(int kind, long checkpointId, long watermark) throws IOException {
    long[] message = {
      kind, task.getIndexOfThisSubtask(), task.getAttemptNumber(), checkpointId, watermark
    };
    long[] answer =
        jobManager.updateGlobalAggregate(
            name, message, new Receiver(task.getNumberOfParallelSubtasks()));
    // Flink's test harnesses answer null.
    return answer == null || answer.length == 0 ? OptionalLong.empty() : OptionalLong.of(answer[0]);
  }

  private record Exchange(CensusTally tally, OptionalLong answer) {}

  /** Runs in the JobManager, for one message at a time. */
  private record Receiver(int parallelism) implements AggregateFunction<long[], Exchange, long[]> {
    @Override
    public Exchange createAccumulator() {
      return new Exchange(new CensusTally(parallelism), OptionalLong.empty());
    }

    @Override
    public Exchange add(long[] message, Exchange previous) {
      CensusTally tally = previous.tally();
      int kind = (int) message[0];
      int subtask = (int) message[1];
      int attempt = (int) message[2];
      OptionalLong answer = OptionalLong.empty();
      switch (kind) {
        case JOIN -> tally.join(subtask, attempt);
        case LEAVE -> tally.leave(subtask, attempt);
        default -> {
          var watermark = kind == REPORT ? OptionalLong.of(message[4]) : OptionalLong.empty();
          answer = tally.report(subtask, attempt, message[3], watermark);
        }
      }
      return new Exchange(tally, answer);
    }

    @Override
    public long[] getResult(Exchange last) {
      return last.answer().stream().toArray();
    }

    @Override
    public Exchange merge(Exchange first, Exchange second) {
      throw new UnsupportedOperationException("Flink does not merge global aggregates");
    }
  }
}
