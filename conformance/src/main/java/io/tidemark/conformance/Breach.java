package io.tidemark.conformance;

import io.tidemark.core.EventTime;

/** A broken rule, thrown by whatever notices it. */
public final class Breach extends RuntimeException {
  private static final long serialVersionUID = 1;

  final Rule rule;

  /** The thing that is wrong, such as {@code the watermark}. */
  final String what;

  final String expected;
  final String actual;

  /** The request that an engine was given, and the end of its stderr, if it misbehaved. */
  String request = "";

  String stderr = "";

  Breach(Rule rule, String what, Object expected, Object actual) {
    super(what, null, false, false);
    this.rule = rule;
    this.what = what;
    this.expected = expected.toString();
    this.actual = actual.toString();
  }

  /** Throws a breach unless the two are equal. */
  static void unlessEqual(Rule rule, String what, Object expected, Object actual) {
    if (!expected.equals(actual)) {
      throw new Breach(rule, what, expected, actual);
    }
  }

  /** Throws a breach unless the two times are equal. */
  static void unlessSameTime(Rule rule, String what, long expected, long actual) {
    boolean standsForNone = expected == EventTime.NO_TIME && (actual == -1 || actual == 0);
    unlessEqual(
        standsForNone ? Rule.NO_SENTINEL : rule, what, Times.words(expected), Times.words(actual));
  }

  /** Returns the same observation as a breach of another rule. */
  Breach of(Rule cause) {
    return new Breach(cause, what, expected, actual).after(request, stderr);
  }

  Breach after(String lastRequest, String stderrTail) {
    request = lastRequest;
    stderr = stderrTail;
    return this;
  }
}
