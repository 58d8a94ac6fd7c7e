package io.tidemark.core.partition;

/** The thread that takes one partition's steps, and tells those who wait how far it has come. */
final class Worker extends Thread {
  final Workers crew;
  final Partition<?> partition;
  private final long patienceNanos;
  private final Object progress = new Object();
  private long stepsBegun;
  private long stepsEnded;
  private long delivered;
  private boolean ended;

  /** A point that the worker reaches once it has delivered so much and ended that step. */
  record Goal(long delivered, long step) {}

  Worker(Workers crew, Partition<?> partition, long patienceNanos) {
    super("tidemark-partition-" + partition.state.partitionId());
    setDaemon(false); // Whoever starts it: the JVM must not end over accepted records.
    this.crew = crew;
    this.partition = partition;
    this.patienceNanos = patienceNanos;
  }

  @Override
  public void run() {
    try {
      while (partition.inbox.awaitWork(patienceNanos) && !partition.isAborted()) {
        beginStep();
        partition.step();
        endStep();
      }
      if (!partition.isAborted()) {
        partition.finish();
      }
    } catch (Throwable e) { // An Error too: a worker that died unnoticed would hang its producers.
      crew.fail("partition " + partition.state.partitionId() + " failed", e);
    } finally {
      synchronized (progress) {
        ended = true;
        progress.notifyAll();
      }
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

  private void beginStep() {
    synchronized (progress) {
      stepsBegun++;
    }
  }

  private void endStep() {
    synchronized (progress) {
      stepsEnded++;
      delivered = partition.delivered();
      progress.notifyAll();
    }
  }
}
