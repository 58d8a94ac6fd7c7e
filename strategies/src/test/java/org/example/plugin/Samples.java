package org.example.plugin;

import io.tidemark.core.BatchStrategy;
import io.tidemark.core.PerRecordStrategy;
import io.tidemark.core.StrategyProvider;
import io.tidemark.core.WatermarkManager;

/** Providers for the tests' jars. Outside Tidemark's packages, so that the jar's copy is loaded. */
public final class Samples {
  private Samples() {}

  public static class Mine implements StrategyProvider {
    @Override
    public String name() {
      return "mine";
    }

    @Override
    public BatchStrategy create(WatermarkManager manager) {
      return new PerRecordStrategy(manager);
    }
  }

  public static class Rough extends Mine {
    @Override
    public String name() {
      return "rough";
    }

    @Override
    public boolean isApproximate() {
      return true;
    }
  }

  public static class Namesake extends Mine {
    @Override
    public String name() {
      return "MINE";
    }
  }

  public static class BadConstructor extends Mine {
    public BadConstructor() {
      throw new IllegalStateException("no licence");
    }
  }

  public static class BadInitialiser extends Mine {
    static final int SETTING = Integer.parseInt("ten");
  }

  public static class BadName extends Mine {
    @Override
    public String name() {
      throw new NoClassDefFoundError("org/example/Gone");
    }
  }

  public static class NeedsArgument extends Mine {
    public NeedsArgument(int unused) {}
  }

  public abstract static class Abstract extends Mine {}

  public static class Stranger {}
}
