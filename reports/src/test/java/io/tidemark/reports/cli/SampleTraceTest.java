package io.tidemark.reports.cli;

import static io.tidemark.reports.cli.TraceInputsTest.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Generates samples/orders.csv. {@code -Dtidemark.writeSample=true} writes it anew. */
class SampleTraceTest {
  private static final Path SAMPLE = Path.of("../samples/orders.csv");

  /** {@link Random} and {@link StrictMath} give the same numbers on every JDK. */
  private static String generate() {
    String[] regions = {"eu", "eu", "eu", "us", "us", "apac"};
    Random random = new Random(2026);
    StringBuilder text = new StringBuilder("region,event_time\n");
    long arrival = 1_773_489_600_000L;
    for (int row = 0; row < 8000; row++) {
      arrival += exponential(random, 100);
      boolean outage = row >= 4000 && row < 5000;
      String region = regions[random.nextInt(outage ? 5 : 6)];
      long delay = exponential(random, region.equals("apac") ? 1500 : 300);
      if (random.nextInt(50) == 0) {
        delay += exponential(random, 45_000);
      }
      text.append(region).append(',').append(arrival - delay).append('\n');
    }
    return text.toString();
  }

  private static long exponential(Random random, double mean) {
    return (long) (-mean * StrictMath.log(1 - random.nextDouble()));
  }

  @Test
  void theSampleIsWhatItsGeneratorGives() throws IOException {
    if (Boolean.getBoolean("tidemark.writeSample")) {
      Files.writeString(SAMPLE, generate());
    }
    assertThat(Files.readAllLines(SAMPLE)).isEqualTo(generate().lines().toList());
  }

  @Test
  void theAdvisedBoundReplaysAsPromised() throws IOException {
    JsonNode advice = json("advise", SAMPLE, "--max-late", "1%");
    JsonNode replay =
        json(
            "replay",
            SAMPLE,
            "--min-advance",
            "0",
            "--max-lateness",
            advice.required("maxLatenessMillis") + "ms");
    assertThat(replay.requiredAt("/strategies/0/late").asLong())
        .isEqualTo(advice.required("late").asLong())
        .isEqualTo(80);
  }
}
