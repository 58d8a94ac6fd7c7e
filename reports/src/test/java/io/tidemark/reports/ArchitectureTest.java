package io.tidemark.reports;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The modules use each other as docs/development.md says. */
class ArchitectureTest {
  /** What each module may use, directly or through another. */
  private static final Map<String, String> USES =
      Map.ofEntries(
          Map.entry("core", ""),
          Map.entry("strategies", "core"),
          Map.entry("flink", "core strategies"),
          Map.entry("jcstress", "core strategies"),
          Map.entry("conformance", "core strategies"),
          Map.entry("traces", "core"),
          Map.entry("connectors", "core traces"),
          Map.entry("simulator", "core strategies"),
          Map.entry("advisor", "core strategies simulator traces"),
          Map.entry("jmh", "core strategies simulator flink"),
          Map.entry(
              "reports", "core strategies conformance traces connectors simulator advisor jmh"));

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(
              location ->
                  !location.contains("jmh_generated")
                      && !location.contains("jcstress/target/classes/io/tidemark/core")
                      && !location.contains("_jcstress"))
          .importPaths(
              USES.keySet().stream()
                  .map(module -> Path.of("..", module, "target/classes"))
                  .toList());

  static Stream<String> modules() {
    return USES.keySet().stream().filter(module -> CLASSES.containPackage("io.tidemark." + module));
  }

  @ParameterizedTest
  @MethodSource("modules")
  void aModuleUsesOnlyThoseBelowItAndNoneOfTheirInternals(String module) {
    List<String> used = List.of(USES.get(module).split(" "));
    String[] forbidden =
        USES.keySet().stream()
            .filter(other -> !other.equals(module))
            .map(other -> "io.tidemark." + other + (used.contains(other) ? "..internal.." : ".."))
            .toArray(String[]::new);
    noClasses()
        .that()
        .resideInAPackage("io.tidemark." + module + "..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(forbidden)
        .check(CLASSES);
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("io.tidemark.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void theLibraryNeedsOnlyTheJdk() {
    noClasses()
        .that()
        .resideInAnyPackage("io.tidemark.core..", "io.tidemark.strategies..")
        .should()
        .dependOnClassesThat()
        .resideOutsideOfPackages("io.tidemark..", "java..", "jdk..", "org.jspecify..", "")
        .check(CLASSES);
  }

  @Test
  void measuringAndReportingMeetOnlyInTheResults() {
    noClasses()
        .that()
        .resideInAPackage("io.tidemark.reports..")
        .and()
        .haveNameNotMatching(".*BenchCommand.*")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("(io\\.tidemark\\.jmh\\.(?!results\\.)|org\\.openjdk\\.jmh\\.).*")
        .check(CLASSES);
  }
}
