package io.tidemark.reports.results;

import io.tidemark.workloads.advise.Advice.Bound;
import io.tidemark.workloads.freshness.Freshness;

/** Late records against watermark lag on one workload. */
public record FreshnessEntry(String workload, Freshness figures) {
  static FreshnessEntry read(Json json) {
    return new FreshnessEntry(
        json.get("workload").text(),
        new Freshness(
            json.get("lateShare").number(),
            count(json.get("timedRecords")),
            count(json.get("allowedLate")),
            count(json.get("capMillis")),
            count(json.get("beyondCap")),
            count(json.get("recordsAtCap")),
            bound(json.get("bestFixed")),
            json.get("points").list(FreshnessEntry::point),
            json.get("curve").list(FreshnessEntry::bound)));
  }

  private static Bound bound(Json json) {
    return new Bound(count(json.get("maxLatenessMillis")), count(json.get("late")));
  }

  private static Freshness.Point point(Json json) {
    Json lag = json.get("meanLagMillis");
    if (Double.isNaN(lag.number())) {
      throw lag.refuse("is not a finite number");
    }
    return new Freshness.Point(
        json.get("name").text(),
        count(json.get("late")),
        lag.number(),
        count(json.get("matchingBoundMillis")));
  }

  private static long count(Json json) {
    if (json.whole() < 0) {
      throw json.refuse("is negative");
    }
    return json.whole();
  }
}
