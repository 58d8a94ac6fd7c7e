package io.tidemark.jmh.experiment;

import io.tidemark.core.BatchResult;
import io.tidemark.core.BatchStrategy;
import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import io.tidemark.core.WatermarkManager;
import io.tidemark.jmh.internal.CopyingClassLoader;
import io.tidemark.jmh.results.RunResult.Operations;
import io.tidemark.strategies.Strategies;
import io.tidemark.strategies.plugin.Plugin;
import io.tidemark.strategies.plugin.PluginJar;
import io.tidemark.strategies.plugin.Plugins;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Counts what strategies do to their manager. A copy of this class runs each inside a {@link
 * CountingClassLoader}, whose classes report to it, one thread a class loader. All but {@link #of},
 * which is safe from any thread, is public only so that they can.
 */
public final class OperationCounts {
  private static final int BATCH_SIZE = 1000;
  private static final int BATCHES = 101;

  private static boolean callIsInner;
  private static boolean callIsUncounted;
  private static long managerCalls;
  private static long atomicOperations;
  private static long readModifyWrites;

  private OperationCounts() {}

  /**
   * Counts on an instrumented copy of the real classes, so the timed ones stay untouched. A name
   * may be that of one of these plug-ins, whose jars are loaded anew.
   */
  public static List<Operations> of(List<String> strategies, Plugins plugins) {
    try {
      var probe =
          new CountingClassLoader()
              .loadClass(OperationCounts.class.getName())
              .getMethod("count", String.class, List.class);
      var counts = new ArrayList<Operations>();
      for (String strategy : strategies) {
        List<Path> jar =
            plugins.find(strategy).flatMap(Plugin::jar).map(PluginJar::path).stream().toList();
        counts.add((Operations) probe.invoke(null, strategy, jar));
      }
      return List.copyOf(counts);
    } catch (ReflectiveOperationException e) {
      // The copy of the library has a PluginException of its own.
      if (e.getCause() instanceof IllegalArgumentException refusal) {
        throw refusal;
      }
      throw new IllegalStateException("could not count operations", e);
    }
  }

  /** Called before the manager calls a method of its own. */
  public static void onInnerCall() {
    callIsInner = true;
  }

  /** Called as a method of the manager starts. */
  public static void onCall() {
    callIsUncounted |= !callIsInner;
    callIsInner = false;
  }

  /** Called before a load or store of the manager's shared state. */
  public static void onAccess() {
    atomicOperations++;
    if (callIsUncounted) {
      managerCalls++;
      callIsUncounted = false;
    }
  }

  /** Called before a compare-and-set or an atomic add. */
  public static void onReadModifyWrite() {
    readModifyWrites++;
    onAccess();
  }

  /** Returns the counts of a built-in strategy or, if there are jars, of a plug-in of theirs. */
  public static Operations count(String name, List<Path> jars) {
    StrategyFactory factory =
        jars.isEmpty() ? Strategies.factory(name) : Plugins.load(jars).require(name);
    long[] times = LongStream.range(0, (BATCHES + 1) * BATCH_SIZE).toArray();
    long[] now = {0};
    BatchStrategy strategy =
        factory.create(new WatermarkManager(0, WatermarkConfig.defaults(), () -> now[0]));
    BatchResult result = new BatchResult();
    strategy.process(times, 0, BATCH_SIZE, result);
    managerCalls = 0;
    atomicOperations = 0;
    readModifyWrites = 0;
    double updates = 0;
    double advances = 0;
    for (int from = BATCH_SIZE; from < times.length; from += BATCH_SIZE) {
      now[0] += BATCH_SIZE;
      strategy.process(times, from, BATCH_SIZE, result);
      updates += result.updates();
      advances += result.advances();
    }
    return new Operations(
        name,
        updates / BATCHES,
        advances / BATCHES,
        (double) managerCalls / BATCHES,
        (double) atomicOperations / BATCHES,
        (double) readModifyWrites / BATCHES);
  }

  /**
   * Loads a second copy of the library in which every call to the manager, and every access to its
   * mutable fields, first tells {@link OperationCounts}.
   */
  private static final class CountingClassLoader extends CopyingClassLoader {
    private static final String MANAGER = Type.getInternalName(WatermarkManager.class);
    private static final String PROBE = Type.getInternalName(OperationCounts.class);
    private static final String VAR_HANDLE = Type.getInternalName(VarHandle.class);
    private static final Set<String> SHARED_FIELDS =
        Arrays.stream(WatermarkManager.class.getDeclaredFields())
            .filter(field -> !Modifier.isFinal(field.getModifiers()))
            .map(Field::getName)
            .collect(Collectors.toUnmodifiableSet());

    CountingClassLoader() {
      super(Operations.class.getName()::equals);
    }

    @Override
    protected byte[] rewrite(String name, byte[] code) {
      return name.equals(WatermarkManager.class.getName())
          ? instrument(new ClassReader(code))
          : code;
    }

    private static byte[] instrument(ClassReader reader) {
      // The added calls take and leave nothing on the stack, so the frames stay valid.
      ClassWriter writer = new ClassWriter(0);
      reader.accept(
          new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] exceptions) {
              return new Reporter(
                  super.visitMethod(access, name, descriptor, signature, exceptions));
            }
          },
          0);
      return writer.toByteArray();
    }

    private static final class Reporter extends MethodVisitor {
      Reporter(MethodVisitor next) {
        super(Opcodes.ASM9, next);
      }

      // Here and not at the caller, whose class is not rewritten if it is a plug-in's.
      @Override
      public void visitCode() {
        super.visitCode();
        report("onCall");
      }

      @Override
      public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        if (owner.equals(MANAGER) && SHARED_FIELDS.contains(name)) {
          report("onAccess");
        }
        super.visitFieldInsn(opcode, owner, name, descriptor);
      }

      @Override
      public void visitMethodInsn(
          int opcode, String owner, String name, String descriptor, boolean isInterface) {
        if (owner.equals(VAR_HANDLE)) {
          report(name.contains("And") ? "onReadModifyWrite" : "onAccess");
        } else if (owner.equals(MANAGER)) {
          report("onInnerCall");
        }
        super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
      }

      private void report(String event) {
        super.visitMethodInsn(Opcodes.INVOKESTATIC, PROBE, event, "()V", false);
      }
    }
  }
}
