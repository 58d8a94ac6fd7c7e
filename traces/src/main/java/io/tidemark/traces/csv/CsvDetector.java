package io.tidemark.traces.csv;

import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.text.RewindableText;
import io.tidemark.traces.time.TimeSpelling;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** Finds a table's separator and quotes by trying each on the first rows. */
public final class CsvDetector {
  /** On a tie the earlier wins: a comma is the likeliest to stand inside a value. */
  private static final List<Character> SEPARATORS = List.of('\t', ';', '|', ',', '\1');

  private static final Pattern FRACTION_COMMA = Pattern.compile("[^,]*:\\d\\d,(\\d{3})+\\D?[^,]*");

  private CsvDetector() {}

  public static CsvGuess detect(RewindableText text, List<String> lines, ReadOptions options)
      throws IOException {
    TimeSpelling spelling = TimeSpelling.of(options);
    List<CsvSample> samples = new ArrayList<>();
    for (char separator : SEPARATORS) {
      if (lines.stream().anyMatch(line -> line.indexOf(separator) >= 0)) {
        samples.add(sample(text, lines, separator, spelling));
      }
    }
    CsvSample whole = sample(text, lines, CsvDialect.ONE_COLUMN, spelling);
    CsvSample best =
        samples.stream()
            .filter(sample -> sample.width() > 1)
            .max(Comparator.comparing(CsvSample::hasTimes).thenComparing(CsvSample::regularRows))
            .orElse(whole);
    if (whole.hasTimes() && isOneColumn(whole, best, options)) {
      best = whole;
    }
    if (!best.hasTimes() && best.failure() == null) {
      CsvSample spaced = sample(text, lines, ' ', spelling);
      // A date, a clock and a zone would fall into three columns, and the zone would be lost.
      if (spaced.hasTimes() && !spaced.hasBareDates()) {
        best = spaced;
      }
    }
    return new CsvGuess(best, CsvHeader.find(best, options.timeColumn()), spelling);
  }

  /** In a file of one column, "23:59:55,250" is a fraction and not a second field. */
  private static boolean isOneColumn(CsvSample whole, CsvSample split, ReadOptions options) {
    CsvTable layout = CsvHeader.find(whole, options.timeColumn());
    if (layout.headerLine() > 0) {
      return layout.columns().get(0).indexOf(split.dialect().separator()) < 0;
    }
    return !split.hasTimes()
        || whole.rows().stream()
            .map(row -> row.cell(0))
            .allMatch(line -> FRACTION_COMMA.matcher(line).matches());
  }

  private static CsvSample sample(
      RewindableText text, List<String> lines, char separator, TimeSpelling spelling)
      throws IOException {
    String between = Pattern.quote(String.valueOf(separator));
    boolean padded =
        separator != ' ' && anyHas(lines, "(^|" + between + ") +\"|\" +(" + between + "|$)");
    boolean single =
        !anyHas(lines, "(^|" + between + ") *\"")
            && anyHas(lines, "(^|" + between + ")'[^']*'(" + between + "|$)");
    CsvDialect dialect = new CsvDialect(separator, single ? '\'' : '"', padded);
    CsvSample sample = CsvSample.read(text, dialect, spelling);
    if (sample.failure() != null && separator == '\t') {
      // Databases write TSV without quoting, so there a quote is just a character.
      CsvSample plain =
          CsvSample.read(text, new CsvDialect('\t', CsvDialect.UNQUOTED, false), spelling);
      return plain.hasTimes() ? plain : sample;
    }
    return sample;
  }

  private static boolean anyHas(List<String> lines, String regex) {
    return lines.stream().anyMatch(Pattern.compile(regex).asPredicate());
  }
}
