package io.tidemark.reports.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.core.BatchStrategy;
import io.tidemark.core.PerRecordStrategy;
import io.tidemark.core.StrategyProvider;
import io.tidemark.core.WatermarkManager;
import io.tidemark.jmh.results.RunResult;
import io.tidemark.reports.results.ResultFiles;
import io.tidemark.reports.results.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginCommandsTest {
  private static final String NAME = "=<b>my idea</b>";

  public static class Mine implements StrategyProvider {
    @Override
    public String name() {
      return NAME;
    }

    @Override
    public BatchStrategy create(WatermarkManager manager) {
      return new PerRecordStrategy(manager);
    }
  }

  public static class Overflowing extends Mine {
    @Override
    public BatchStrategy create(WatermarkManager manager) {
      return (times, offset, length, result) -> {
        throw new StackOverflowError();
      };
    }
  }

  /** Fails only where nothing guards it. */
  public static class FailsWhenTimed extends Mine {
    @Override
    public BatchStrategy create(WatermarkManager manager) {
      if (StackWalker.getInstance()
          .walk(frames -> frames.anyMatch(f -> f.getClassName().endsWith(".Lap")))) {
        throw new NoClassDefFoundError("org/example/Gone");
      }
      return super.create(manager);
    }
  }

  @TempDir Path folder;
  private Path trace;
  private Path out;

  @BeforeEach
  void writeTrace() throws IOException {
    trace = Files.writeString(folder.resolve("t.csv"), "ts\n1700000090000\n1700000000000\n");
    out = folder.resolve("out");
  }

  @Test
  void aBrokenPluginEndsBenchBeforeAnyFork() throws IOException {
    bench(folder.resolve("gone.jar")).assertRefused("gone.jar", "no such file");
    assertFailed(
        bench(jar(Overflowing.class)), "strategy '" + NAME + "' failed: StackOverflowError");
  }

  @Test
  @Tag("slow")
  void aFailureInAForkIsOneLine() throws IOException {
    assertFailed(bench(jar(FailsWhenTimed.class)), NAME, "NoClassDefFoundError: org/example/Gone");
  }

  @Test
  @Tag("slow")
  void theForksTimeAPluginAndItsResultsOpenWithoutTheJar() throws IOException {
    Path jar = jar(Mine.class);
    CommandRun run = bench(jar);
    assertThat(run.exitCode()).as(run.err()).isZero();
    Files.delete(jar);

    Results results = ResultFiles.read(out);
    assertThat(results.plugins())
        .singleElement()
        .returns(NAME, RunResult.Plugin::name)
        .returns(false, RunResult.Plugin::approximate)
        .returns("my, plug-in.jar", RunResult.Plugin::jar);
    assertThat(results.cells())
        .singleElement()
        .matches(c -> c.subject().equals(NAME) && c.cost().value() > 0);
    assertThat(results.fidelity().get(0).outcome(NAME).orElseThrow().late()).isEqualTo(1);
    assertThat(results.operationsOf(NAME).orElseThrow().managerCalls()).isEqualTo(2000);
    assertThat(out.resolve("index.html")).content().contains("my idea").doesNotContain("<b>my");
    assertThat(out.resolve("tables/summary.csv")).content().contains("'" + NAME);
    assertThat(CommandRun.of("compare", out, out).out()).contains(NAME);
  }

  private void assertFailed(CommandRun run, String... words) {
    assertThat(run.exitCode()).as(run.err()).isEqualTo(2);
    assertThat(run.err().lines()).last().asString().startsWith("tidemark: ").contains(words);
    assertThat(run.err()).doesNotContain("\tat ");
    assertThat(out).doesNotExist();
  }

  private CommandRun bench(Path jar) {
    return CommandRun.of(
        "bench",
        "--plugin",
        jar,
        "--trace",
        trace,
        "--profile",
        "smoke",
        "--strategies",
        NAME,
        "--forks",
        1,
        "--out",
        out);
  }

  /** Only the jar lists the provider. Its class is on the class path, the forks' too. */
  private Path jar(Class<? extends StrategyProvider> provider) throws IOException {
    Path jar = folder.resolve("my, plug-in.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      zip.putNextEntry(new ZipEntry("META-INF/services/" + StrategyProvider.class.getName()));
      zip.write(provider.getName().getBytes(UTF_8));
    }
    return jar;
  }
}
