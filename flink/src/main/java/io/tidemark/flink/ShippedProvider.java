package io.tidemark.flink;

import io.tidemark.core.StrategyProvider;
import io.tidemark.strategies.plugin.Plugin;
import io.tidemark.strategies.plugin.PluginException;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.Objects;
import org.apache.flink.util.InstantiationUtil;

/** A user's provider in a form that travels with a job, and gives the provider back on a task. */
interface ShippedProvider extends Serializable {
  Plugin unpack(ClassLoader userCode);

  /** A provider that is not serialisable travels as its class, if nothing is lost by that. */
  static ShippedProvider of(StrategyProvider given) {
    StrategyProvider provider = given instanceof Plugin plugin ? plugin.unchecked() : given;
    Class<? extends StrategyProvider> type = provider.getClass();
    if (provider instanceof Serializable instance) {
      try {
        return new AsBytes(InstantiationUtil.serializeObject(instance));
      } catch (IOException e) {
        throw new PluginException(type.getName() + " cannot be serialised: " + e.getMessage());
      }
    }
    if (!InstantiationUtil.hasPublicNullaryConstructor(type)
        || !haveEqualFields(provider, construct(type))) {
      throw new PluginException(
          type.getName()
              + " cannot travel with a job; make it Serializable, or give its class if a public"
              + " constructor without parameters makes one as good");
    }
    return new AsClass(type);
  }

  /** Flink resolves the class with the user-code class loader when it reads the job. */
  record AsClass(Class<? extends StrategyProvider> type) implements ShippedProvider {
    @Override
    public Plugin unpack(ClassLoader userCode) {
      return Plugin.of(construct(type));
    }
  }

  /** Serialised when it is given, so that a later change to the instance does not reach the job. */
  final class AsBytes implements ShippedProvider {
    private static final long serialVersionUID = 1;

    private final byte[] bytes;

    private AsBytes(byte[] bytes) {
      this.bytes = bytes;
    }

    @Override
    public Plugin unpack(ClassLoader userCode) {
      try {
        StrategyProvider provider = InstantiationUtil.deserializeObject(bytes, userCode);
        return Plugin.of(provider);
      } catch (ClassNotFoundException e) {
        throw new PluginException("the job's jar lacks the provider's class " + e.getMessage());
      } catch (IOException e) {
        throw PluginException.threw("reading the job's provider", e);
      }
    }
  }

  private static StrategyProvider construct(Class<? extends StrategyProvider> type) {
    String who = "the constructor of " + type.getName();
    try {
      return type.getConstructor().newInstance();
    } catch (InvocationTargetException e) {
      throw PluginException.threw(who, Objects.requireNonNullElse(e.getCause(), e));
    } catch (LinkageError e) {
      throw PluginException.threw(who, e);
    } catch (ReflectiveOperationException e) {
      throw new PluginException(
          type.getName() + " must be a public class with a public constructor without parameters");
    }
  }

  private static boolean haveEqualFields(Object one, Object other) {
    for (Class<?> type = one.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers()) && !isEqualIn(field, one, other)) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean isEqualIn(Field field, Object one, Object other) {
    try {
      return field.trySetAccessible() && Objects.deepEquals(field.get(one), field.get(other));
    } catch (IllegalAccessException e) {
      return false;
    }
  }
}
