package io.tidemark.conformance;

import io.tidemark.core.EventTime;

/** A broken rule, thrown by whatever notices it. */
public final class Breach extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Rule rule;
  private final String expected;
  private final String actual;
  private final String request;
  private final String stderr;

  /**
   * Creates a breach.
   *
   * @param what the thing that is wrong, such as {@code the watermark}
   */
  public Breach(Rule rule, String what, Object expected, Object actual) {
    this(rule, what, expected.toString(), actual.toString(), "", "");
  }

  private Breach(
      Rule rule, String what, String expected, String actual, String request, String stderr) {
    super(what, null, false, false);
    this.rule = rule;
    this.expected = expected;
    this.actual = actual;
    this.request = request;
    this.stderr = stderr;
  }

  /** Throws a breach unless the two are equal. */
  public static void unlessEqual(Rule rule, String what, Object expected, Object actual) {
    if (!expected.equals(actual)) {
      throw new Breach(rule, what, expected, actual);
    }
  }

  /** Throws a breach unless the two times are equal. */
  public static void unlessSameTime(Rule rule, String what, long expected, long actual) {
    boolean standsForNone = expected == EventTime.NO_TIME && (actual == -1 || actual == 0);
    unlessEqual(
        standsForNone ? Rule.NO_SENTINEL : rule, what, Times.words(expected), Times.words(actual));
  }

  /** Returns the same observation as a breach of another rule. */
  public Breach of(Rule cause) {
    return new Breach(cause, what(), expected, actual, request, stderr);
  }

  /** Returns a copy with the request that a child was given, and the end of its stderr. */
  public Breach after(String lastRequest, String stderrTail) {
    return new Breach(rule, what(), expected, actual, lastRequest, stderrTail);
  }

  /** Returns the rule that was broken. */
  public Rule rule() {
    return rule;
  }

  String what() {
    return String.valueOf(getMessage());
  }

  String expected() {
    return expected;
  }

  String actual() {
    return actual;
  }

  String request() {
    return request;
  }

  String stderr() {
    return stderr;
  }
}
