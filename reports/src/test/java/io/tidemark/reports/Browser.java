package io.tidemark.reports;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LoggingPreferences;

/** Headless Chromium from the PATH. Where there is none, the test is skipped with a message. */
public final class Browser implements AutoCloseable {
  /** Selenium warns that it has no DevTools bindings for this Chromium. None are used here. */
  private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

  private final ChromeDriver driver;

  public Browser() {
    SELENIUM.setLevel(Level.SEVERE);
    Optional<Path> chromium = onPath("chromium", "chromium-browser", "google-chrome");
    Optional<Path> chromedriver = onPath("chromedriver");
    if (chromium.isEmpty() || chromedriver.isEmpty()) {
      System.err.println("Skipping the browser test: chromium or chromedriver is not on the PATH.");
    }
    assumeTrue(chromium.isPresent() && chromedriver.isPresent(), "no chromium and chromedriver");
    ChromeOptions options = new ChromeOptions().setBinary(chromium.get().toFile());
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-dev-shm-usage",
        "--hide-scrollbars");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    LoggingPreferences logs = new LoggingPreferences();
    logs.enable("browser", Level.ALL);
    logs.enable("performance", Level.ALL);
    options.setCapability("goog:loggingPrefs", logs);
    ChromeDriverService service =
        new ChromeDriverService.Builder()
            .usingDriverExecutable(chromedriver.get().toFile())
            .build();
    driver = new ChromeDriver(service, options);
  }

  /** Opens a page in a window of this width, forgetting what earlier pages logged. */
  public void open(Path page, int width) {
    driver.get("about:blank");
    consoleMessages();
    requestedAddresses();
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 1600, "deviceScaleFactor", 1, "mobile", width < 600));
    driver.get(page.toUri().toString());
  }

  /** The value of a JavaScript expression. */
  public Object evaluate(String expression) {
    return driver.executeScript("return " + expression);
  }

  /** Failed loads and blocked content are among them. */
  public List<String> consoleMessages() {
    return log("browser").toList();
  }

  /** Every request since the last call, but for data that the page holds itself. */
  public List<String> requestedAddresses() {
    return log("performance")
        .map(Browser::parse)
        .filter(event -> event.at("/message/method").asText().equals("Network.requestWillBeSent"))
        .map(event -> event.at("/message/params/request/url").asText())
        .filter(address -> !address.startsWith("data:"))
        .toList();
  }

  /** Saves what the window shows. */
  public void screenshot(Path file) throws IOException {
    Files.createDirectories(file.getParent());
    Files.write(file, driver.getScreenshotAs(OutputType.BYTES));
  }

  @Override
  public void close() {
    driver.quit();
  }

  private Stream<String> log(String kind) {
    return driver.manage().logs().get(kind).getAll().stream().map(LogEntry::getMessage);
  }

  private static JsonNode parse(String json) {
    try {
      return SyntheticRun.JSON.readTree(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Optional<Path> onPath(String... names) {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getenv().getOrDefault("PATH", ""))
        .flatMap(folder -> Arrays.stream(names).map(name -> Path.of(folder, name)))
        .filter(Files::isExecutable)
        .findFirst();
  }
}
