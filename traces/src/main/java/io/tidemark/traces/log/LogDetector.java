package io.tidemark.traces.log;

import io.tidemark.traces.csv.CsvDetector;
import io.tidemark.traces.csv.CsvGuess;
import io.tidemark.traces.log.LogSample.Column;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.text.RewindableText;
import io.tidemark.traces.time.TimeFormat;
import io.tidemark.traces.time.TimeSpelling;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells a log from the tables and the JSON that its messages may resemble. */
public final class LogDetector {
  private static final Pattern BRACKET_THEN_TEXT = Pattern.compile("\\[[^\\[\\]{\"]*] *[^ ,\\]]");

  private LogDetector() {}

  /** Whether the lines are a log even if they start with a bracket, or most of them are JSON. */
  public static boolean outweighsJson(List<String> lines, ReadOptions options) throws IOException {
    String first = lines.stream().filter(line -> !line.isBlank()).findFirst().orElse("").strip();
    boolean bracket = BRACKET_THEN_TEXT.matcher(first).lookingAt();
    boolean json = lines.stream().anyMatch(line -> line.startsWith("{"));
    if (!bracket && (!json || first.startsWith("{") || first.startsWith("["))) {
      return false;
    }
    LogSample sample = LogSample.of(lines, TimeSpelling.of(options).pattern());
    Column main = sample.main();
    return main != null
        && !main.first().line().startsWith("{")
        && main.place().key().isEmpty()
        && (bracket || (main.times().size() > 1 && 5 * main.times().size() >= sample.lineCount()));
  }

  public static Rows logOrTable(RewindableText text, List<String> lines, ReadOptions options)
      throws IOException {
    CsvGuess table = CsvDetector.detect(text, lines, options);
    if (table.isCertain()) {
      return table.rows(text);
    }
    TimeFormat pattern = TimeSpelling.of(options).pattern();
    LogSample sample = LogSample.of(lines, pattern);
    Column main = sample.main();
    boolean namesFit =
        Stream.of(options.timeColumn(), options.partitionColumn(), options.keyColumn())
            .allMatch(table::couldHave);
    return main == null || (namesFit && table.outweighsLog(LogSample.texts(main)))
        ? table.rows(text)
        : new LogRecords(text, sample, main, pattern, options);
  }
}
