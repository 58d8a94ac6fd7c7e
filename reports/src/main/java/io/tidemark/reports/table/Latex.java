package io.tidemark.reports.table;

import io.tidemark.core.text.Text;
import java.util.List;
import java.util.stream.Collectors;

/** Writes a table as a LaTeX {@code tabular} that needs no package. */
final class Latex {
  private static final double SHARE_FOR_PROSE = 0.6;

  private Latex() {}

  static String of(Table table) {
    StringBuilder text = new StringBuilder("% " + Text.oneLine(table.title()) + "\n");
    text.append("\\begin{tabular}{").append(columns(table)).append("}\n\\hline\n");
    text.append(row(table.header())).append("\\hline\n");
    table.rows().forEach(row -> text.append(row(row)));
    return text.append("\\hline\n\\end{tabular}\n").toString();
  }

  /** Figures stand to the right, and columns of sentences wrap. */
  private static String columns(Table table) {
    List<List<Table.Entry>> body = table.body();
    StringBuilder kinds = new StringBuilder();
    for (Table.Entry head : table.head()) {
      int column = kinds.length();
      boolean prose = body.stream().anyMatch(row -> row.get(column).prose());
      kinds.append(head.figure() ? 'r' : prose ? 'p' : 'l');
    }
    long wrapped = Math.max(1, kinds.chars().filter(kind -> kind == 'p').count());
    String width = Text.number(SHARE_FOR_PROSE / (double) wrapped);
    return kinds.toString().replace("p", "p{" + width + "\\linewidth}");
  }

  private static String row(List<String> cells) {
    String line = cells.stream().map(Latex::escape).collect(Collectors.joining(" & "));
    // The line break before would take either for its own option.
    return (line.startsWith("[") || line.startsWith("*") ? "{}" : "") + line + " \\\\\n";
  }

  private static String escape(String cell) {
    return Text.oneLine(cell)
        .codePoints()
        .mapToObj(Latex::escape)
        .collect(Collectors.joining())
        .replaceAll("-(?=-)", "-{}");
  }

  private static String escape(int character) {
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
