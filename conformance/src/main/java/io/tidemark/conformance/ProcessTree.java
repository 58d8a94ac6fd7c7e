package io.tidemark.conformance;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** A process and all that it starts, which end together: on close, at its exit, or on Ctrl-C. */
final class ProcessTree implements AutoCloseable {
  /*
   * An orphan is nobody's descendant any more, but it stays in its session. So on Linux the child
   * gets a session of its own, from setsid, which replaces itself with the command.
   */
  private static final Optional<File> SETSID =
      Files.isReadable(Path.of("/proc/self/stat")) ? onPath("setsid") : Optional.empty();

  private static final int STATE_FIELD = 0;
  private static final int SESSION_FIELD = 3;
  private static final int POLITE_ROUNDS = 10;
  private static final int ROUNDS = 60;
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  final Process process;
  private final ShutdownHook hook;
  private boolean running;

  /** Starts the command, or throws an exception that says why it cannot be. */
  ProcessTree(List<String> command) throws IOException {
    List<String> words = new ArrayList<>(command);
    if (SETSID.isPresent()) {
      // From setsid, a missing program would look like one that died.
      String name = command.get(0);
      if (name.contains("/") ? !isProgram(new File(name)) : onPath(name).isEmpty()) {
        throw new IOException("cannot start '" + name + "': no such program, or not executable");
      }
      words.addAll(0, List.of(SETSID.get().toString(), "--"));
    }
    // The lock holds the hook back until there is a process to end.
    synchronized (this) {
      hook = new ShutdownHook(this::end);
      process = new ProcessBuilder(words).start();
      running = true;
    }
    // What it leaves behind may hold its stdout open, and hide its end from a reader.
    var unused = process.onExit().thenRun(this::end);
  }

  @Override
  public void close() {
    end();
    hook.close();
  }

  // Through handles, since Process.destroy waits for a thread that is stuck writing to stdin.
  private synchronized void end() {
    if (!running) {
      return;
    }
    running = false;
    ProcessHandle root = process.toHandle();
    Set<ProcessHandle> left = new HashSet<>(Set.of(root));
    for (int round = 0; round < ROUNDS; round++) {
      List.copyOf(left).forEach(known -> known.descendants().forEach(left::add));
      sessionOf(root).forEach(left::add);
      left.removeIf(it -> !it.isAlive() || field(it, STATE_FIELD).equals("Z"));
      if (left.isEmpty()) {
        return;
      }
      if (round == 0) {
        root.destroy(); // First, or a shell would report its children's end on its stderr.
        left.forEach(ProcessHandle::destroy);
      } else if (round >= POLITE_ROUNDS) {
        left.forEach(ProcessHandle::destroyForcibly);
      }
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }

  private static Stream<ProcessHandle> sessionOf(ProcessHandle leader) {
    String session = Long.toString(leader.pid());
    return SETSID.isEmpty()
        ? Stream.empty()
        : ProcessHandle.allProcesses().filter(it -> field(it, SESSION_FIELD).equals(session));
  }

  /** A field of Linux's stat line, counted from after the name; empty if there is none. */
  private static String field(ProcessHandle process, int index) {
    try {
      Path file = Path.of("/proc", Long.toString(process.pid()), "stat");
      String stat = Files.readString(file, StandardCharsets.ISO_8859_1);
      String[] fields = stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", -1);
      return index < fields.length ? fields[index] : "";
    } catch (IOException gone) {
      return "";
    }
  }

  private static Optional<File> onPath(String name) {
    String path = Objects.requireNonNullElse(System.getenv("PATH"), "/bin:/usr/bin");
    return Stream.of(path.split(File.pathSeparator, -1))
        .map(folder -> new File(folder.isEmpty() ? "." : folder, name))
        .filter(ProcessTree::isProgram)
        .findFirst();
  }

  private static boolean isProgram(File file) {
    return file.isFile() && file.canExecute();
  }
}
