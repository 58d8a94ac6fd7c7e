package io.tidemark.strategies.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tidemark.core.PerRecordStrategy;
import io.tidemark.core.StrategyProvider;
import io.tidemark.core.WatermarkManager;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.example.plugin.Samples;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PluginsTest {
  private static final String SAMPLES = Samples.class.getName() + "$";

  @TempDir Path folder;

  private final Map<String, byte[]> classes = new LinkedHashMap<>();

  @Test
  void loadsEachProviderFromTheJarButTidemarksClassesFromTidemark() throws IOException {
    pack(Samples.class, Samples.Mine.class, Samples.Rough.class);
    pack(StrategyProvider.class, WatermarkManager.class, PerRecordStrategy.class);
    Path fat = jar("fat.jar", "Mine", "Rough");
    Plugins plugins = Plugins.load(List.of(fat));

    assertThat(plugins.names()).containsExactly("mine", "rough");
    assertThat(plugins.all()).extracting(Plugin::isApproximate).containsExactly(false, true);
    Plugin mine = plugins.require("mine");
    assertThat(mine.jar().orElseThrow().path()).isEqualTo(fat);
    assertThat(mine.unchecked()).isNotInstanceOf(Samples.Mine.class);
    assertThat(mine.unchecked().create(WatermarkManager.withDefaults(0)))
        .isInstanceOf(PerRecordStrategy.class);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> plugins.require("other"))
        .withMessageContainingAll("'other'", "exact", "adaptive", "mine, rough");
  }

  @Test
  void aJarCountsOnceUnderAnyName() throws IOException {
    Path jar = jar("a.jar", "Mine");
    Plugins plugins = Plugins.load(List.of(jar, jar, Files.copy(jar, folder.resolve("b.jar"))));
    assertThat(plugins.names()).containsExactly("mine");
    assertThat(plugins.jars()).containsExactly(PluginJar.open(jar));
  }

  @Test
  void findsWhatAClassLoaderSees() throws IOException {
    URL[] path = {jar("a.jar", "Rough").toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(path, getClass().getClassLoader())) {
      assertThat(Plugins.visibleTo(loader).names()).containsExactly("rough");
    }
  }

  @Test
  void twoOfOneNameClash() throws IOException {
    assertRefused(
        List.of(jar("a.jar", "Mine"), jar("b.jar", "Rough", "Namesake")),
        "'MINE'",
        "clashes",
        "a.jar",
        "b.jar");
  }

  @Test
  void refusesWhatIsNoJarOfProviders() throws IOException {
    assertRefused(List.of(folder.resolve("gone.jar")), "gone.jar: no such file");
    assertRefused(List.of(folder), "not a jar file");
    assertRefused(List.of(Files.writeString(folder.resolve("t.jar"), "text")), "t.jar: not a jar");
    assertRefused(
        List.of(jar("a.jar", "Mine"), jar("empty.jar")),
        "empty.jar has no provider",
        "META-INF/services/io.tidemark.core.StrategyProvider");
  }

  @ParameterizedTest
  @CsvSource({
    "Missing, not found",
    "Stranger, does not implement StrategyProvider",
    "NeedsArgument, needs a public constructor without parameters",
    "Abstract, not abstract",
    "BadConstructor, failed: no licence (Samples.java:",
    "BadInitialiser, failed: For input string",
    "BadName, failed: NoClassDefFoundError: org/example/Gone"
  })
  void namesTheJarAndTheClassOfABrokenProvider(String provider, String cause) throws IOException {
    pack(Samples.class, Samples.Mine.class, Samples.BadInitialiser.class);
    assertRefused(List.of(jar("a.jar", provider)), "a.jar", SAMPLES + provider, cause);
  }

  @Test
  void saysWhichJavaAClassNeeds() throws IOException {
    pack(Samples.Mine.class);
    classes.values().forEach(code -> code[7] = 44 + 80); // The low byte of the major version.
    assertRefused(List.of(jar("a.jar", "Mine")), "a.jar", SAMPLES + "Mine is built for Java 80");
  }

  private static void assertRefused(List<Path> jars, String... parts) {
    assertThatExceptionOfType(PluginException.class)
        .isThrownBy(() -> Plugins.load(jars))
        .withMessageContainingAll(parts)
        .withMessageNotContaining("\n");
  }

  private void pack(Class<?>... types) throws IOException {
    for (Class<?> type : types) {
      String file = type.getName().replace('.', '/') + ".class";
      try (InputStream code = type.getResourceAsStream("/" + file)) {
        classes.put(file, code.readAllBytes());
      }
    }
  }

  private Path jar(String name, String... providers) throws IOException {
    Path jar = folder.resolve(name);
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (Map.Entry<String, byte[]> file : classes.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue());
      }
      zip.putNextEntry(new ZipEntry(Plugins.SERVICE_FILE));
      for (String provider : providers) {
        zip.write((SAMPLES + provider + "\n").getBytes(UTF_8));
      }
    }
    return jar;
  }
}
