package io.tidemark.jmh.internal;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * The nanoseconds that the calling thread is to blame for. Between two readings that is its CPU
 * time, which leaves out the time for which the host ran something else. If it slept, waited or met
 * a garbage collection, it is all the time that passed. An instance belongs to one thread.
 */
public final class OwnClock implements LongSupplier {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final List<GarbageCollectorMXBean> COLLECTORS =
      ManagementFactory.getGarbageCollectorMXBeans();

  private long pauses = pauses();
  private long cpu = THREADS.getCurrentThreadCpuTime();
  private long wall = System.nanoTime();
  private long own;

  @Override
  public long getAsLong() {
    long cpuNow = THREADS.getCurrentThreadCpuTime();
    long wallNow = System.nanoTime();
    long pausesNow = pauses();
    own += pausesNow == pauses ? cpuNow - cpu : wallNow - wall;
    pauses = pausesNow;
    // Read again, so that counting the pauses is no part of any turn.
    cpu = THREADS.getCurrentThreadCpuTime();
    wall = System.nanoTime();
    return own;
  }

  @SuppressWarnings("deprecation") // JDK 17 has no threadId.
  private static long pauses() {
    ThreadInfo thread = THREADS.getThreadInfo(Thread.currentThread().getId());
    long pauses = thread.getWaitedCount() + thread.getBlockedCount();
    for (GarbageCollectorMXBean collector : COLLECTORS) {
      pauses += collector.getCollectionCount();
    }
    return pauses;
  }
}
