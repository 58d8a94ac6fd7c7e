package io.tidemark.jmh.internal;

import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The nanoseconds that the calling thread is to blame for. Between two readings that is its CPU
 * time, which leaves out the time for which the host ran something else. If it slept, waited or met
 * a garbage collection, it is all the time that passed. An instance belongs to one thread.
 */
public final class OwnClock implements LongSupplier {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final List<GarbageCollectorMXBean> COLLECTORS =
      ManagementFactory.getGarbageCollectorMXBeans();

  private static final Path STATUS = Path.of("/proc/thread-self/status");
  private static final Pattern WAITS = Pattern.compile("\nvoluntary_ctxt_switches:\\s*(\\d+)");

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
    return thread.getWaitedCount()
        + thread.getBlockedCount()
        + COLLECTORS.stream().mapToLong(GarbageCollectorMXBean::getCollectionCount).sum()
        + kernelWaits();
  }

  /** The JVM does not count waits for input and output. Linux does. */
  private static long kernelWaits() {
    try {
      Matcher waits = WAITS.matcher(Files.readString(STATUS));
      return waits.find() ? Long.parseLong(waits.group(1)) : 0;
    } catch (IOException otherSystem) {
      return 0;
    }
  }
}
