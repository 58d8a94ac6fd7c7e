package io.tidemark.reports.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.reports.Browser;
import io.tidemark.reports.SyntheticRun;
import io.tidemark.reports.cli.CommandRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page in a real browser. Screenshots are left in target/screenshots. */
@Tag("slow")
class ReportPageIT {
  private static final String IMAGES = "[...document.querySelectorAll('figure img')]";

  @Test
  void worksAloneAndOfflineOnADeskAndOnAPhone(@TempDir Path folder) throws IOException {
    try (Browser browser = new Browser()) {
      SyntheticRun run = new SyntheticRun(1).fullGrid().fidelity().stress(30);
      run.root.putArray("notes").add("<img src=x onerror=console.error(1)>" + "long".repeat(40));
      Path report = run.write(folder.resolve("report"));
      assertThat(CommandRun.of("report", report).exitCode()).isZero();
      long charts = report.resolve("charts").toFile().list().length / 2;
      assertThat(charts).isGreaterThan(12);
      Path page = Files.copy(report.resolve("index.html"), folder.resolve("alone.html"));

      for (int width : new int[] {1280, 375}) {
        browser.open(page, width);
        browser.screenshot(Path.of("target", "screenshots", "report-" + width + ".png"));
        assertThat(browser.requestedAddresses()).containsExactly(page.toUri().toString());
        assertThat(browser.consoleMessages()).isEmpty();
        assertThat(
                browser.evaluate(
                    "document.querySelector('#answer p').getBoundingClientRect().bottom < 400"))
            .isEqualTo(true);
        assertThat(
                browser.evaluate(
                    "document.querySelector('figure').getBoundingClientRect().top < "
                        + (width > 600 ? 300 : 560)))
            .as("a chart on the first screen")
            .isEqualTo(true);
        browser.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)");
        assertThat(
                browser.evaluate(
                    IMAGES
                        + ".filter(i => i.naturalWidth > 0 && i.checkVisibility() && i.width >= 340 && i.height >= 200).length"))
            .isEqualTo(charts);
        assertThat(browser.evaluate("document.documentElement.scrollWidth"))
            .as("nothing pushes the page sideways")
            .isEqualTo((long) width);
        assertThat(
                browser.evaluate(
                    "[...document.querySelectorAll('p, td, figcaption')].every(e => parseFloat(getComputedStyle(e).fontSize) >= 14)"))
            .isEqualTo(true);
        assertThat(
                browser.evaluate(
                    "[...document.querySelectorAll('nav a')].every(a => document.querySelector(a.hash))"))
            .isEqualTo(true);
      }
    }
  }
}
