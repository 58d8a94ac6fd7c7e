package io.tidemark.reports.results;

/** What a strategy does for one batch of 1,000 ordered records, counted outside the timed code. */
public record Operations(
    String strategy,
    double updates,
    double advances,
    double managerCalls,
    double atomicOperations,
    double readModifyWrites) {

  static Operations read(Json json) {
    return new Operations(
        json.get("strategy").text(),
        json.get("updates").number(),
        json.get("advances").number(),
        json.get("managerCalls").number(),
        json.get("atomicOperations").number(),
        json.get("readModifyWrites").numberOrNaN());
  }
}
