package io.tidemark.conformance;

import java.util.Locale;

/** What a subject can get wrong. The ids are part of the JSON, and are listed in docs/check.md. */
public enum Rule {
  TIE_IS_ON_TIME(
      "A record whose time equals the watermark is on time. Only a time below it is late."),
  LATE_BELOW_WATERMARK("A record is late when its time is below the watermark, and only then."),
  NEVER_FALLS("The watermark never falls."),
  NO_SENTINEL(
      "-1 is an ordinary time and watermark, as are 0 and the other negative ones. Only null"
          + " (NO_TIME in Java) means \"no watermark\" or \"no time\"."),
  NO_WRAP(
      "Nothing wraps at the ends of long: time - maxLateness stops at Long.MIN_VALUE + 1, and"
          + " comparisons answer as unbounded integers would."),
  FULL_PRECISION("Times are 64-bit integers, and every bit counts. A double or an int loses some."),
  BOUND("A record that moves the watermark sets it to its own time minus maxLateness."),
  MIN_ADVANCE(
      "A record moves the watermark if there is none yet or the step is greater than minAdvance,"
          + " and only then."),
  RECORD_BY_RECORD(
      "Each record in turn moves the watermark and is then judged, so the answers are the same"
          + " however the stream is cut into batches."),
  NAMED_RULE("The verdicts and the watermark are those of the built-in strategy that was named."),
  UNTIMED("A record without a time is never late and moves nothing. Nor does an empty batch."),
  FUTURE_GUARD(
      "A time above the batch's clock + maxFutureSkew is counted once as future, and is otherwise"
          + " treated as no time."),
  LAST_EVENT_TIME("The last event time is that of the latest record that is timed and not future."),
  COUNTERS("Every late record is counted once, and under the policy DROP also as dropped."),
  LATE_POLICY(
      "The late policy changes no verdict, and only DROP counts late records as dropped too."),
  ADVANCE_TO(
      "advanceTo moves the watermark forward by any step, never backward, and later records meet"
          + " the new watermark."),
  RESET("Resetting the metrics sets the counters to 0, and changes nothing else."),
  BEHIND_THE_DATA(
      "A strategy never moves the watermark beyond both the greatest time so far and the clock."),
  EVERY_FORM("The answers are the same in whichever form the batch is given."),
  FLUSH("flush() only hands over times that were held back, and reports an empty batch."),
  SAVE_AND_RESTORE(
      "A new strategy that is given the saved watermark and state goes on as the old one would."),
  TIME_UNIT(
      "Event times and amounts count in the config's time unit, and the clock in milliseconds. Take"
          + " amounts from maxLatenessUnits() and minAdvanceUnits()."),
  SHARED_MANAGER(
      "Strategies may share a manager, also on several threads: each goes by the manager's"
          + " watermark, and no advance and no count is lost."),

  LEAST_ACTIVE(
      "The merger emits the least latest watermark of its active inputs, once each of them has"
          + " sent one."),
  RISES_STRICTLY("The merged watermark never falls, and none is emitted twice."),
  ALL_IDLE(
      "With every input idle the merger emits the greatest latest watermark of its inputs, in"
          + " whichever order they went idle."),
  IDLE_INPUTS(
      "An idle input is not waited for, and any watermark makes it active. The merger is idle when"
          + " no input is active."),
  LATEST("An input's latest watermark is the greatest that it has sent. A lower one leaves it."),
  ADD_AND_REMOVE(
      "An added input is active and has sent nothing, a removed one is forgotten, and several ids"
          + " are one operation."),
  CLEAR("clear forgets every latest, makes every input active, and keeps the inputs and output."),
  HOLDING_BACK(
      "The input that holds the output back is an active one with the least latest watermark, or"
          + " with none. An idle merger has no such input."),
  REFUSAL(
      "An unknown id, a duplicate id and null as a watermark are refused and change nothing."
          + " Nothing else is refused."),

  // The rules about conduct, from here to the end.
  INPUT_UNCHANGED("A strategy only reads its batch."),
  CLOCK_ONCE("A strategy reads the clock at most once a batch."),
  TIME_OF_ONCE("A strategy asks each record of a list for its time once, in order."),
  RESULT("A strategy leaves a result that describes the batch."),
  NO_EXCEPTION("A strategy throws nothing on valid input."),
  NO_HANG("Every call and every request is answered within the timeout."),
  STAYS_ALIVE("An engine runs until its stdin is closed."),
  PROTOCOL(
      "An engine answers each request with one line of JSON, as the protocol describes, and prints"
          + " nothing else on stdout."),
  NO_FLOOD("An engine does not flood stderr."),
  EXITS("An engine exits with code 0 once its stdin is closed.");

  final String words;

  Rule(String words) {
    this.words = words;
  }

  /** Returns the name in reports, such as {@code never-falls}. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /**
   * Whether the rule is about how a subject behaves, which is seen directly. A wrong answer is only
   * a symptom, whose cause has to be found.
   */
  boolean isAboutConduct() {
    return compareTo(INPUT_UNCHANGED) >= 0;
  }
}
