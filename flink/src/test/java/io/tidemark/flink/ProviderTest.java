package io.tidemark.flink;

import static io.tidemark.flink.Subtask.CONFIG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tidemark.core.BatchStrategy;
import io.tidemark.core.StrategyProvider;
import io.tidemark.core.WatermarkManager;
import io.tidemark.strategies.Strategies;
import java.io.IOException;
import java.io.Serializable;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.util.InstantiationUtil;
import org.apache.flink.util.TemporaryClassLoaderContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A user's provider in the operator. Every subtask gets a serialised copy of the description. */
class ProviderTest {
  private static final BatchWatermarks<Long> SPEC = Subtask.spec(CONFIG);

  /** Not serialisable. */
  public static class Plain implements StrategyProvider {
    String inner = "conditional";

    @Override
    public String name() {
      return "mine";
    }

    @Override
    public BatchStrategy create(WatermarkManager manager) {
      return Strategies.create(inner, manager);
    }
  }

  private record Configured(String name, String inner) implements StrategyProvider, Serializable {
    @Override
    public BatchStrategy create(WatermarkManager manager) {
      return inner.isEmpty()
          ? (times, offset, length, result) -> {}
          : Strategies.create(inner, manager);
    }
  }

  @Test
  void aProviderAndItsStateSurviveShippingAndACheckpoint() throws Exception {
    for (BatchWatermarks<Long> spec :
        List.of(
            SPEC.withStrategy(Plain.class),
            SPEC.withStrategy(new Plain()),
            SPEC.withStrategy(new Configured("mine", "conditional")))) {
      OperatorSubtaskState saved;
      try (Subtask first = Subtask.start(spec)) {
        saved = first.batch(100).snapshot(1, 1);
      }
      try (Subtask restored = Subtask.start(spec, 1, 0, saved)) {
        // With no state, 150 would have moved W.
        assertThat(restored.batch(150).batch(151).drain())
            .containsExactly("wm 89", "150", "151", "wm 140");
      }
    }
  }

  @Test
  void aNameIsLookedUpInTheUsersCode(@TempDir Path jar) throws IOException, ClassNotFoundException {
    Path services = Files.createDirectories(jar.resolve("META-INF/services"));
    Files.writeString(services.resolve(StrategyProvider.class.getName()), Plain.class.getName());
    ClassLoader without = getClass().getClassLoader();
    try (URLClassLoader userCode = new URLClassLoader(new URL[] {jar.toUri().toURL()}, without)) {
      BatchWatermarks<Long> spec;
      try (var unused = TemporaryClassLoaderContext.of(userCode)) {
        assertThat(unused).isNotNull();
        spec = InstantiationUtil.clone(SPEC.withStrategy("mine"));
      }
      WatermarkManager manager = new WatermarkManager(0, CONFIG);
      assertThat(spec.createStrategy(manager, userCode).saveState())
          .isEqualTo(Strategies.create("conditional", manager).saveState())
          .isNotEmpty();
      assertThatIllegalArgumentException()
          .isThrownBy(() -> spec.createStrategy(manager, without))
          .withMessageContaining("unknown strategy 'mine'");
    }
  }

  @Test
  void refusesWhatWouldNotArriveAsItWasGiven() {
    Plain changed = new Plain();
    changed.inner = "epoch";
    for (StrategyProvider provider : List.of(changed, new Plain() {})) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> SPEC.withStrategy(provider))
          .withMessageContaining("make it Serializable");
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SPEC.withStrategy(Configured.class))
        .withMessageContaining("constructor without parameters");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SPEC.withStrategy(new Configured("exact", "exact")))
        .withMessageContaining("clashes");
  }

  @Test
  void aStrategyThatGivesNoVerdictsFailsTheTask() throws Exception {
    try (Subtask subtask = Subtask.start(SPEC.withStrategy(new Configured("mute", "")))) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> subtask.batch(1, 2))
          .withMessageContaining("strategy 'mute' left a result of 0 records");
    }
  }
}
