package io.tidemark.reports.table;

import io.tidemark.core.text.Text;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table that can stand in a page (the {@code table} partial), a terminal, and a CSV, Markdown or
 * LaTeX file. In each of them a cell stays text.
 *
 * @param name the file name, without an extension
 * @param nameColumns how many columns from the left hold names, however like numbers they look
 */
public record Table(
    String name, String title, List<String> header, List<List<String>> rows, int nameColumns) {
  private static final double SHARE_FOR_PROSE = 0.6;

  private static final int LONGEST_FIGURE = 45;
  private static final Pattern FIGURE = Pattern.compile("([+-]?\\d[^,]*(,[^,a-z]*)*+|n/a|)");
  private static final Pattern MARKUP = Pattern.compile("[\\\\`*_<>|&~$]|](?=[(\\[])");

  /** A cell as a template sees it. Columns of figures are aligned to the right. */
  public record Entry(String text, boolean figure) {
    /** Whether it is long enough to need a wide column. */
    public boolean prose() {
      return text.length() > 24 && !figure;
    }
  }

  /**
   * Takes control characters out of the cells, and refuses a row that is not as wide as the header.
   */
  public Table {
    rows = rows.stream().map(row -> row.stream().map(Text::withoutControls).toList()).toList();
    for (List<String> row : rows) {
      if (row.size() != header.size()) {
        throw new IllegalStateException(name + ": " + row + " does not fit " + header);
      }
    }
  }

  /** A table in which every column that holds only figures is taken for numbers. */
  public Table(String name, String title, List<String> header, List<List<String>> rows) {
    this(name, title, header, rows, 0);
  }

  /** The same table, with a title that starts by saying what it is of. */
  public Table on(String subject) {
    return new Table(name, subject + ": " + title, header, rows, nameColumns);
  }

  /** The header, for templates. */
  public List<Entry> head() {
    return entries(header, figureColumns());
  }

  /** The rows, for templates. */
  public List<List<Entry>> body() {
    List<Boolean> figures = figureColumns();
    return rows.stream().map(row -> entries(row, figures)).toList();
  }

  /** Writes NAME.csv, NAME.md and NAME.tex into the folder, which is created if need be. */
  public void save(Path folder) throws IOException {
    Files.createDirectories(folder);
    Csv.write(this, folder.resolve(name + ".csv"));
    Files.writeString(folder.resolve(name + ".md"), markdown());
    Files.writeString(folder.resolve(name + ".tex"), latex());
  }

  /** The table in GitHub's Markdown. */
  public String markdown() {
    StringBuilder text = new StringBuilder(markdownRow(header)).append('|');
    figureColumns().forEach(figure -> text.append(figure ? "--:|" : "---|"));
    text.append('\n');
    rows.forEach(row -> text.append(markdownRow(row)));
    return text.toString();
  }

  /** One line of text that Markdown shows as it is. */
  public static String markdownText(String text) {
    return MARKUP.matcher(Text.oneLine(text)).replaceAll("\\\\$0");
  }

  /** Prints aligned columns. */
  public void print(PrintWriter out) {
    List<List<String>> lines =
        Stream.concat(Stream.of(header), rows.stream())
            .map(r -> r.stream().map(Text::oneLine).toList())
            .toList();
    int[] widths = new int[header.size()];
    for (List<String> line : lines) {
      Arrays.setAll(widths, i -> Math.max(widths[i], line.get(i).length()));
    }
    List<Boolean> figures = figureColumns();
    for (List<String> line : lines) {
      StringBuilder text = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        String padding = " ".repeat(widths[i] - line.get(i).length());
        text.append(figures.get(i) ? padding + line.get(i) : line.get(i) + padding).append("  ");
      }
      out.println(text.toString().stripTrailing());
    }
  }

  private List<Boolean> figureColumns() {
    return IntStream.range(0, header.size())
        .mapToObj(i -> rows.stream().allMatch(row -> isFigure(row.get(i))))
        .toList();
  }

  private static List<Entry> entries(List<String> row, List<Boolean> figures) {
    return IntStream.range(0, row.size())
        .mapToObj(i -> new Entry(row.get(i), figures.get(i)))
        .toList();
  }

  private static String markdownRow(List<String> row) {
    return row.stream().map(Table::markdownText).collect(Collectors.joining(" | ", "| ", " |\n"));
  }

  private static boolean isFigure(String cell) {
    return cell.length() <= LONGEST_FIGURE && FIGURE.matcher(cell).matches();
  }

  /** The table as a LaTeX {@code tabular} that needs no package. */
  private String latex() {
    StringBuilder text = new StringBuilder("% " + Text.oneLine(title) + "\n");
    text.append("\\begin{tabular}{").append(latexColumns()).append("}\n\\hline\n");
    text.append(latexRow(header)).append("\\hline\n");
    rows.forEach(row -> text.append(latexRow(row)));
    return text.append("\\hline\n\\end{tabular}\n").toString();
  }

  /** Figures stand to the right, and columns of sentences wrap. */
  private String latexColumns() {
    List<List<Entry>> body = body();
    StringBuilder kinds = new StringBuilder();
    for (Entry head : head()) {
      int column = kinds.length();
      boolean prose = body.stream().anyMatch(row -> row.get(column).prose());
      kinds.append(head.figure() ? 'r' : prose ? 'p' : 'l');
    }
    long wrapped = Math.max(1, kinds.chars().filter(kind -> kind == 'p').count());
    String width = Text.number(SHARE_FOR_PROSE / (double) wrapped);
    return kinds.toString().replace("p", "p{" + width + "\\linewidth}");
  }

  private static String latexRow(List<String> cells) {
    String line = cells.stream().map(Table::latexText).collect(Collectors.joining(" & "));
    // The line break before would take either for its own option.
    return (line.startsWith("[") || line.startsWith("*") ? "{}" : "") + line + " \\\\\n";
  }

  private static String latexText(String cell) {
    return Text.oneLine(cell)
        .codePoints()
        .mapToObj(Table::latexText)
        .collect(Collectors.joining())
        .replaceAll("-(?=-)", "-{}");
  }

  private static String latexText(int character) {
    return switch (character) {
      case '#', '$', '%', '&', '_', '{', '}' -> "\\" + Character.toString(character);
      case '\\' -> "\\textbackslash{}";
      case '^' -> "\\textasciicircum{}";
      case '~' -> "\\textasciitilde{}";
      case '<' -> "\\textless{}";
      case '>' -> "\\textgreater{}";
      case '|' -> "\\textbar{}";
      case '`' -> "\\textasciigrave{}";
      case '≤' -> "$\\le$";
      case '≥' -> "$\\ge$";
      case '∞' -> "$\\infty$";
      case '−' -> "$-$";
      default -> Character.toString(character);
    };
  }
}
