package io.tidemark.core.partition;

/** The thread that takes one partition's steps, and tells those who wait how far it has come. */
final class Worker extends CrewThread {
  final Partition<?> partition;
  private final Object progress = new Object();
  private long stepsBegun;
  private long stepsEnded;
  private long delivered;
  private boolean ended;

  /** A point that the worker reaches once it has delivered so much and ended that step. */
  record Goal(long delivered, long step) {}

  Worker(Coordinator<?> crew, Partition<?> partition) {
    super(
        crew,
        "tidemark-partition-" + partition.state.partitionId(),
        "partition " + partition.state.partitionId() + " failed");
    this.partition = partition;
  }

  @Override
  void work() throws Exception {
    while (partition.inbox.awaitWork() && !partition.isAborted()) {
      synchronized (progress) {
        stepsBegun++;
      }
      partition.step();
      synchronized (progress) {
        stepsEnded++;
        delivered = partition.delivered();
        progress.notifyAll();
      }
      if (partition.alarm.isSet()) {
        crew.timekeeper.alarmSet();
      }
    }
    if (!partition.isAborted()) {
      partition.finish();
      crew.drained();
    }
  }

  @Override
  void ended() {
    synchronized (progress) {
      ended = true;
      progress.notifyAll();
    }
  }

  /** Asks for all records accepted so far, and for a step that reads the clock after this call. */
  Goal hurry() {
    long accepted = partition.inbox.accepted();
    Goal goal;
    synchronized (progress) {
      goal = new Goal(accepted, stepsBegun + 1);
    }
    partition.inbox.hurry();
    return goal;
  }

  /** Waits until the worker has reached the goal, or has ended. */
  void await(Goal goal) throws InterruptedException {
    synchronized (progress) {
      while (!ended && (delivered < goal.delivered() || stepsEnded < goal.step())) {
        progress.wait();
      }
    }
  }
}
