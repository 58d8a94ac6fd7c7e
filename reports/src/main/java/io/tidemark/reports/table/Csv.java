package io.tidemark.reports.table;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A table as a plotting tool wants it. Numbers are plain, with their unit in the header and the
 * ends of an interval in columns of their own, and text is such that no spreadsheet runs it.
 */
public final class Csv {
  private static final String NUMBER =
      "<?([+-]?(?:\\d{1,3}(?:,\\d{3})+|\\d+)(?:\\.\\d+)?)(%| [a-z]+|)";
  private static final Pattern FIGURE =
      Pattern.compile(NUMBER + "(?: \\[" + NUMBER + ", " + NUMBER + "])?");
  private static final Pattern FORMULA =
      Pattern.compile("^(?![+-]?\\d+(\\.\\d+)?$)(\\s*[=+@-]|[\\t\\r])");
  private static final Map<String, Long> MILLIS =
      Map.ofEntries(
          Map.entry(" ms", 1L),
          Map.entry(" s", Durations.SECOND),
          Map.entry(" min", Durations.MINUTE),
          Map.entry(" h", Durations.HOUR),
          Map.entry(" d", Durations.DAY),
          Map.entry(" years", Durations.YEAR));

  private Csv() {}

  /** Returns a user's text as a cell that no spreadsheet runs, and no terminal obeys. */
  public static String text(String text) {
    String shown = Text.withoutControls(text);
    return FORMULA.matcher(shown).find() ? "'" + shown : shown;
  }

  static void write(Table table, Path file) throws IOException {
    List<List<String>> columns = new ArrayList<>();
    for (int i = 0; i < table.header().size(); i++) {
      int at = i;
      List<String> cells = table.rows().stream().map(row -> row.get(at)).toList();
      List<Matcher> figures =
          cells.stream().filter(cell -> !isBlank(cell)).map(FIGURE::matcher).toList();
      String name = table.header().get(i);
      if (i >= table.nameColumns()
          && figures.stream().allMatch(figure -> figure.matches() && isUnit(figure.group(2)))) {
        String unit =
            figures.stream()
                .map(figure -> figure.group(2))
                .filter(each -> !each.isEmpty())
                .findFirst()
                .map(each -> each.equals("%") ? ", %" : ", ms")
                .orElse("");
        int parts = figures.stream().anyMatch(figure -> figure.group(3) != null) ? 3 : 1;
        for (int part = 0; part < parts; part++) {
          int group = 2 * part + 1;
          String heading = name + unit + List.of("", " low", " high").get(part);
          columns.add(column(heading, cells, cell -> number(cell, group)));
        }
      } else {
        columns.add(column(name, cells, Csv::text));
      }
    }
    try (CsvWriter csv = CsvWriter.builder().build(file)) {
      for (int line = 0; line <= table.rows().size(); line++) {
        int at = line;
        csv.writeRecord(columns.stream().map(column -> column.get(at)).toList());
      }
    }
  }

  private static List<String> column(String name, List<String> cells, UnaryOperator<String> form) {
    return Stream.concat(Stream.of(text(name)), cells.stream().map(form)).toList();
  }

  private static String number(String cell, int group) {
    Matcher figure = FIGURE.matcher(cell);
    if (!figure.matches() || figure.group(group) == null) {
      return "";
    }
    BigDecimal unit = BigDecimal.valueOf(MILLIS.getOrDefault(figure.group(group + 1), 1L));
    return new BigDecimal(figure.group(group).replace(",", ""))
        .multiply(unit)
        .stripTrailingZeros()
        .toPlainString();
  }

  private static boolean isBlank(String cell) {
    return cell.isEmpty() || cell.equals(Text.NONE) || cell.equals("none");
  }

  private static boolean isUnit(String unit) {
    return unit.isEmpty() || unit.equals("%") || MILLIS.containsKey(unit);
  }
}
