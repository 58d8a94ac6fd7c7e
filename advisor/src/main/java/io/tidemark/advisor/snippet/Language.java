package io.tidemark.advisor.snippet;

import java.util.Locale;

/** How a language marks comments, and keeps a user's text from becoming code. */
enum Language {
  JAVA("//"),
  PYTHON("#"),
  SQL("--");

  final String commentMark;

  Language(String commentMark) {
    this.commentMark = commentMark;
  }

  /**
   * A string literal of Java or Python, which is also safe in a line comment of any of the three.
   * Java decodes Unicode escapes before it reads even a comment, so backslashes are doubled, and a
   * line break never becomes such an escape.
   */
  String quote(String text) {
    StringBuilder literal = new StringBuilder("\"");
    text.codePoints().forEach(point -> literal.append(escape(point)));
    return literal.append('"').toString();
  }

  private String escape(int point) {
    return switch (point) {
      case '"' -> "\\\"";
      case '\\' -> "\\\\";
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> isVisible(point) ? Character.toString(point) : numbered(point);
    };
  }

  private String numbered(int point) {
    if (Character.isBmpCodePoint(point)) {
      return String.format(Locale.ROOT, "\\u%04x", point);
    }
    return this == PYTHON
        ? String.format(Locale.ROOT, "\\U%08x", point)
        : numbered(Character.highSurrogate(point)) + numbered(Character.lowSurrogate(point));
  }

  /** False for what a terminal obeys or hides, such as an escape or a change of direction. */
  static boolean isVisible(int point) {
    return switch (Character.getType(point)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      default -> true;
    };
  }
}
