package io.tidemark.reports;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.core.Manual;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The manual's examples of reading, replaying and advising, and the links between its pages. */
class ManualTest {
  private static final String CLASS_PATH = System.getProperty("java.class.path");
  private static final Pattern LINK = Pattern.compile("]\\(([^)#]*)(?:#([^)]*))?\\)");

  @ParameterizedTest
  @ValueSource(strings = {"docs/traces.md", "docs/replay.md", "docs/advice.md"})
  void theExamplesWork(String page, @TempDir Path folder) throws Exception {
    for (String example : Manual.examples(page)) {
      if (example.contains("kafka://")) {
        Manual.compile(example, CLASS_PATH, folder);
      } else {
        Manual.run(example.replace("\"samples/", "\"../samples/"), CLASS_PATH, folder);
      }
    }
  }

  @Test
  void everyLinkLeadsSomewhere() throws IOException {
    List<Path> pages =
        new ArrayList<>(List.of(Path.of("../README.md"), Path.of("../CHANGELOG.md")));
    try (Stream<Path> docs = Files.list(Path.of("../docs"))) {
      docs.filter(file -> file.toString().endsWith(".md")).forEach(pages::add);
    }
    for (Path page : pages) {
      for (Matcher link = LINK.matcher(Files.readString(page)); link.find(); ) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        assertThat(target).as("%s in %s", link.group(), page).exists();
        if (link.group(2) != null) {
          assertThat(Files.readAllLines(target))
              .as("%s in %s", link.group(), page)
              .filteredOn(line -> line.startsWith("#"))
              .map(
                  line ->
                      line.replaceAll("[^\\w -]", "")
                          .strip()
                          .replace(' ', '-')
                          .toLowerCase(Locale.ROOT))
              .contains(link.group(2));
        }
      }
    }
  }
}
