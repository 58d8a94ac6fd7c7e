package io.tidemark.strategies;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.core.WatermarkManager;
import java.io.File;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleDescriptor.Exports;
import java.lang.module.ModuleDescriptor.Opens;
import java.lang.module.ModuleDescriptor.Requires;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jars as modules, used by a module that has nothing else on its path. */
@Tag("slow")
class ModulePathIT {
  private static final String VECTOR = "--add-modules=jdk.incubator.vector";
  private static final String MAIN =
      """
      package app;
      import io.tidemark.core.*;
      import io.tidemark.strategies.*;
      import io.tidemark.strategies.plugin.Plugins;
      public class Main {
        public static void main(String[] args) {
          if (args.length > 0) {
            System.out.print(WatermarkManager.class.getResource(args[0]));
            return;
          }
          long[] times = java.util.stream.LongStream.range(0, 1000).toArray();
          times[700] = -70_000;
          BatchResult result = new BatchResult();
          Strategies.create("exact", WatermarkManager.withDefaults(0))
              .process(new TimeColumn().wrap(java.nio.LongBuffer.wrap(times)), result);
          System.out.print((KernelChoice.AUTO.vectorBits() > 0 ? "vector " : "scalar ")
              + result.nextLate(0) + " " + Plugins.visibleTo(Main.class.getClassLoader()).names());
        }
      }
      """;

  @TempDir private static Path scratch;
  private static Path app;

  @BeforeAll
  static void compileTheApp() throws Exception {
    app = scratch.resolve("classes");
    Path main = Files.writeString(scratch.resolve("Main.java"), MAIN);
    Path descriptor =
        Files.writeString(
            scratch.resolve("module-info.java"), "module app { requires io.tidemark.strategies; }");
    StringWriter messages = new StringWriter();
    PrintWriter out = new PrintWriter(messages);
    String[] options = {"-Werror", "-p", jars(), "-d", "" + app, "" + descriptor, "" + main};
    int status = ToolProvider.findFirst("javac").orElseThrow().run(out, out, options);
    assertThat(status).as("%s", messages).isZero();
  }

  @Test
  void eachJarExportsItsApiAndNeedsOnlyTheJdk() throws Exception {
    for (Class<?> type : List.of(WatermarkManager.class, Strategies.class)) {
      ModuleDescriptor module =
          ModuleFinder.of(jar(type)).find(type.getPackageName()).orElseThrow().descriptor();
      assertThat(module.isAutomatic() || module.isOpen()).isFalse();
      assertThat(module.opens().stream().map(Opens::source))
          .isSubsetOf("io.tidemark.core.conformance");
      // The conformance folder holds only resources.
      assertThat(module.exports().stream().map(Exports::source))
          .containsExactlyInAnyOrderElementsOf(
              module.packages().stream()
                  .filter(name -> !name.matches(".*\\.(kernel|exact|adaptive|conformance)\\b.*"))
                  .toList());
      assertThat(module.requires())
          .filteredOn(required -> !required.modifiers().contains(Requires.Modifier.STATIC))
          .extracting(Requires::name)
          .isSubsetOf("java.base", "io.tidemark.core");
    }
  }

  @Test
  void theVectorKernelLoadsOnEitherPathAndIsNotMissed() throws Exception {
    String path = jars() + File.pathSeparator + app;
    assertThat(java(VECTOR, "-p", path, "-m", "app/app.Main")).isEqualTo("vector 700 []");
    assertThat(java("-p", path, "-m", "app/app.Main")).isEqualTo("scalar 700 []");
    assertThat(java(VECTOR, "-cp", path, "app.Main")).isEqualTo("vector 700 []");
  }

  @Test
  void anotherModuleCanReadTheConformanceVectors() throws Exception {
    String path = jars() + File.pathSeparator + app;
    String vectors = "/io/tidemark/core/conformance/strategies.json";
    assertThat(java("-p", path, "-m", "app/app.Main", vectors)).endsWith(vectors);
  }

  private static String java(String... arguments) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-XX:TieredStopAtLevel=1");
    command.addAll(List.of(arguments));
    Path errors = scratch.resolve("errors");
    Process process = new ProcessBuilder(command).redirectError(errors.toFile()).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(Files.readString(errors)).isZero();
    return output;
  }

  private static String jars() throws Exception {
    return jar(WatermarkManager.class) + File.pathSeparator + jar(Strategies.class);
  }

  private static Path jar(Class<?> type) throws Exception {
    Path jar = Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    assertThat(jar).hasExtension("jar");
    return jar;
  }
}
