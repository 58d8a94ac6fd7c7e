package io.tidemark.core.partition;

/** A thread of a coordinator. However it dies, the coordinator fails with it. */
abstract class CrewThread extends Thread {
  final Coordinator<?> crew;
  private final String onFailure; // Made beforehand, since the heap may be full by then.

  CrewThread(Coordinator<?> crew, String name, String onFailure) {
    super(name);
    setDaemon(false); // Whoever starts it: the JVM must not end over accepted records.
    this.crew = crew;
    this.onFailure = onFailure;
  }

  abstract void work() throws Exception;

  /** Runs last, after any failure has been recorded. It must not allocate. */
  void ended() {}

  @Override
  public final void run() {
    try {
      work();
    } catch (Throwable e) {
      crew.fail(onFailure, e);
    } finally {
      ended();
    }
  }
}
