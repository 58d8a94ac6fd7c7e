package io.tidemark.enginetests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Stretches of the public recording umts-d1: phones that send over a mobile network. */
final class Phones {
  private static final String FILE = "umts-d1.csv";
  private static final long BOUND_THAT_DROPS_NOTHING = 8192;

  private Phones() {}

  /** Each phone is a partition and a key. Skips the test if the recording is not at hand. */
  static Trace stretch(int firstRecord, int records) throws IOException {
    String folder = System.getProperty("tidemark.traces", "");
    Path file = Path.of(folder, FILE);
    assumeTrue(!folder.isEmpty() && Files.exists(file), "needs the recordings");
    Trace trace = new Trace();
    try (CsvReader<NamedCsvRecord> rows =
        CsvReader.builder().fieldSeparator(';').ofNamedCsvRecord(file)) {
      rows.stream().skip(firstRecord).limit(records).forEach(row -> add(row, trace));
    }
    return trace;
  }

  private static void add(NamedCsvRecord row, Trace trace) {
    String phone = row.getField("S.Device.ID");
    trace.add(
        Long.parseLong(row.getField("S.Client.Detection.Time")),
        Long.parseLong(row.getField("S.Message.received.time.ms")),
        Integer.parseInt(phone.substring("dev_".length())),
        phone);
  }

  /** Each phone sends twice a second, so sessions with this gap both merge and break. */
  static WindowShape windows(WindowShape.Kind kind) {
    return switch (kind) {
      case TUMBLING -> WindowShape.tumbling(250);
      case HOPPING -> WindowShape.hopping(500, 250);
      case SESSION -> WindowShape.session(500);
    };
  }

  private static Trial trial(Trace trace, Setup job) {
    return new Trial(FILE, trace, job);
  }

  /**
   * A recording has few ties, so most bounds drop what their neighbours drop. This returns the job
   * at two neighbouring bounds that differ by the command's account, for the engine to confirm.
   */
  static List<Trial> atAnEdge(RealEngine engine, Trace trace, Setup job, Path folder)
      throws IOException {
    Predictor predictor = new Predictor(engine, folder);
    long low = job.bound();
    long high = BOUND_THAT_DROPS_NOTHING;
    List<Integer> droppedAtLow = predictor.predict(trial(trace, job)).droppedLines();
    assertThat(droppedAtLow).as("dropped lines of %s", trial(trace, job)).isNotEmpty();
    while (high - low > 1) {
      long middle = (low + high) / 2;
      Outcome outcome = predictor.predict(trial(trace, job.withBound(middle)));
      if (outcome.droppedLines().equals(droppedAtLow)) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return List.of(trial(trace, job.withBound(low)), trial(trace, job.withBound(high)));
  }
}
