package io.tidemark.advisor.snippet;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** A snippet being written: its title, what it assumes, its imports and its code. */
final class Listing {
  private static final int COMMENT_WIDTH = 96;

  private final Language language;
  private final List<String> head = new ArrayList<>();
  private final Set<String> imports = new TreeSet<>();
  private final List<String> body = new ArrayList<>();

  Listing(Language language, String title) {
    this.language = language;
    head.add(language.commentMark + " " + title);
  }

  /** Every text of the user's must pass through this, or a target's own quoting. */
  String quote(String text) {
    return language.quote(text);
  }

  void assume(String sentence, Object... values) {
    if (head.size() == 1) {
      head.add(language.commentMark + " Assumes:");
    }
    wrap(head, " - ", "   ", fill(sentence, values));
  }

  void comment(String sentence, Object... values) {
    wrap(body, " ", " ", fill(sentence, values));
  }

  /** Imports Java classes of one package. */
  void use(String javaPackage, String... classes) {
    for (String name : classes) {
      imports.add("import " + javaPackage + "." + name + ";");
    }
  }

  void code(String lines, Object... values) {
    Collections.addAll(body, fill(lines, values).stripTrailing().split("\n", -1));
  }

  /** A Java expression. */
  String duration(long millis) {
    use("java.time", "Duration");
    return "Duration.ofMillis(" + number(millis) + ")";
  }

  /** A Java literal. */
  static String number(long value) {
    return value == (int) value ? Long.toString(value) : value + "L";
  }

  String text() {
    List<String> lines = new ArrayList<>(head);
    if (!imports.isEmpty()) {
      lines.addAll(imports);
      lines.add("");
    }
    lines.addAll(body);
    return String.join("\n", lines);
  }

  private void wrap(List<String> lines, String firstIndent, String indent, String sentence) {
    String start = language.commentMark + firstIndent;
    String rest = sentence;
    while (start.length() + rest.length() > COMMENT_WIDTH) {
      int space = rest.lastIndexOf(' ', COMMENT_WIDTH - start.length());
      int cut = space > 0 ? space : rest.indexOf(' ', 1);
      if (cut < 0) {
        break;
      }
      lines.add(start + rest.substring(0, cut));
      rest = rest.substring(cut + 1);
      start = language.commentMark + indent;
    }
    lines.add(start + rest);
  }

  /** A Java expression. */
  String list(List<String> texts) {
    use("java.util", "List");
    return texts.stream().map(this::quote).collect(joining(", ", "List.of(", ")"));
  }

  /** Without values it is no template, and may hold a user's percent sign. */
  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not worth a dependency.
  private static String fill(String text, Object... values) {
    return values.length == 0 ? text : text.formatted(values);
  }
}
