package io.tidemark.reports.hypotheses;

/** What a run says of a claim, from the strongest objection to none. */
public enum Support {
  FAILS("fails"),
  INCONCLUSIVE("inconclusive"),
  NOT_MEASURED("not measured in this profile"),
  HOLDS_ONLY_WHEN("holds only when"),
  HOLDS("holds");

  private final String words;

  Support(String words) {
    this.words = words;
  }

  String words(String condition) {
    return this == HOLDS_ONLY_WHEN ? words + " " + condition : words;
  }
}
