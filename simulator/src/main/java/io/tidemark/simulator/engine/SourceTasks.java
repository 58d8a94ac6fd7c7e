package io.tidemark.simulator.engine;

import static io.tidemark.core.EventTime.NO_TIME;
import static io.tidemark.simulator.engine.EngineModel.NOBODY;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Flink's source tasks, and the {@code StatusWatermarkValve} behind them. Within a task, a split
 * that returns from idleness holds the watermark until it has caught up. A task that returns is
 * left out until then, so all that it sends meanwhile is late. A tick costs only what has changed.
 */
final class SourceTasks {
  private static final class Task {
    final int id;
    final SlowestPartition slowest;
    long watermark = NO_TIME;
    boolean changed;
    boolean idle;
    boolean leftOut;

    Task(int id, int splits) {
      this.id = id;
      slowest = new SlowestPartition(splits);
    }
  }

  private static final Comparator<Task> FURTHEST_FIRST =
      (a, b) -> Long.compare(b.slowest.watermark(), a.slowest.watermark());

  private final int partitions;
  private final int splits;
  private final Task[] tasks;
  private final List<Task> changed = new ArrayList<>();
  private final SlowestPartition valve;
  private int idleTasks;
  private long greatest = NO_TIME;
  private long watermark = NO_TIME;

  /** One silent split stands for all the tasks that get no partition. */
  SourceTasks(int partitions, int count) {
    this.partitions = partitions;
    splits = count > partitions ? partitions + 1 : partitions;
    tasks = new Task[Math.max(1, Math.min(count, splits))];
    Arrays.setAll(tasks, id -> new Task(id, (splits - 1 - id) / tasks.length + 1));
    valve = new SlowestPartition(tasks.length);
  }

  int splits() {
    return splits;
  }

  /** The split must be active. */
  void raise(int split, long to) {
    change(split).raise(split / tasks.length, to);
  }

  void wake(int split) {
    change(split).wake(split / tasks.length);
  }

  void markIdle(int split) {
    change(split).markIdle(split / tasks.length);
  }

  /**
   * Returns the watermark behind the valve. Tasks that return come last, and the furthest of them
   * first, which loses most.
   */
  long tick() {
    for (int i = 0; i < changed.size(); i++) {
      if (!changed.get(i).idle) {
        emit(changed.get(i));
      }
    }
    advance();
    if (tasks.length > 1) {
      changed.sort(FURTHEST_FIRST);
    }
    for (int i = 0; i < changed.size(); i++) {
      Task task = changed.get(i);
      task.changed = false;
      // Only a rising watermark tells the valve that a task is back.
      if (task.idle && task.slowest.watermark() > task.watermark) {
        emit(task);
        advance();
      }
      if (task.leftOut && !task.idle && task.watermark >= watermark) {
        task.leftOut = false;
        valve.wake(task.id);
        valve.raise(task.id, task.watermark);
        advance();
      }
    }
    changed.clear();
    return watermark;
  }

  /** The slowest partition of the slowest task, or {@code NOBODY}. */
  int holder() {
    int task = tasks.length == 1 ? 0 : valve.partition();
    int split = task == NOBODY ? NOBODY : tasks[task].slowest.partition();
    int partition = split * tasks.length + task;
    return split == NOBODY || partition >= partitions ? NOBODY : partition;
  }

  private SlowestPartition change(int split) {
    Task task = tasks[split % tasks.length];
    if (!task.changed) {
      task.changed = true;
      changed.add(task);
    }
    return task.slowest;
  }

  private void emit(Task task) {
    boolean idle = task.slowest.partition() == NOBODY;
    idleTasks += Boolean.compare(idle, task.idle);
    task.idle = idle;
    task.watermark = Math.max(task.watermark, task.slowest.watermark());
    greatest = Math.max(greatest, task.watermark);
    if (!task.leftOut) {
      valve.raise(task.id, task.watermark);
      if (idle) {
        task.leftOut = true;
        valve.markIdle(task.id);
      }
    }
  }

  private void advance() {
    if (idleTasks == tasks.length) {
      watermark = greatest;
    } else if (valve.partition() != NOBODY) {
      watermark = Math.max(watermark, valve.watermark());
    }
  }
}
