package io.tidemark.jmh.experiment;

import io.tidemark.core.WatermarkManager;
import io.tidemark.jmh.internal.CopyingClassLoader;
import io.tidemark.jmh.results.RunResult.Operations;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Loads a second copy of the library in which every call to the manager, and every access to its
 * mutable fields, first tells {@link OperationProbe}.
 */
final class CountingClassLoader extends CopyingClassLoader {
  private static final String MANAGER = Type.getInternalName(WatermarkManager.class);
  private static final String PROBE = Type.getInternalName(OperationProbe.class);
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
    return name.equals(WatermarkManager.class.getName()) ? instrument(new ClassReader(code)) : code;
  }

  private static byte[] instrument(ClassReader reader) {
    // The added calls take and leave nothing on the stack, so the frames stay valid.
    ClassWriter writer = new ClassWriter(0);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            return new Reporter(super.visitMethod(access, name, descriptor, signature, exceptions));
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
