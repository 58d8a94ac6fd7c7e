package io.tidemark.traces.dump;

/** Follows text a character at a time, to tell where the JSON in it ends. It checks no syntax. */
final class Brackets {
  private int depth;
  private boolean inString;
  private boolean escaped;
  private boolean endedAnObject;

  /** Returns the place after the JSON that opens at {@code start}, or -1 if it never closes. */
  static int end(String text, int start) {
    Brackets brackets = new Brackets();
    for (int at = start; at < text.length(); at++) {
      brackets.see(text.charAt(at));
      if (!brackets.areOpen()) {
        return at + 1;
      }
    }
    return -1;
  }

  void see(char c) {
    if (inString) {
      inString = escaped || c != '"';
      escaped = !escaped && c == '\\';
    } else if (c != ' ') {
      endedAnObject = c == '}' && depth == 1;
      inString = c == '"' && depth > 0;
      if (c == '{' || c == '[') {
        depth++;
      } else if ((c == '}' || c == ']') && depth > 0) {
        depth--;
      }
    }
  }

  boolean areOpen() {
    return depth > 0;
  }

  /** Whether the last character, spaces aside, closed an outermost object. */
  boolean endedAnObject() {
    return endedAnObject;
  }
}
