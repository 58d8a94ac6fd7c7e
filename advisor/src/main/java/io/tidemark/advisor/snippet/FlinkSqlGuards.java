package io.tidemark.advisor.snippet;

import static io.tidemark.advisor.snippet.FlinkSqlText.interval;
import static java.util.stream.Collectors.joining;

import java.util.List;

/** Guards in Flink SQL, over two expressions for timestamps. */
record FlinkSqlGuards(String eventTime, String arrival) implements GuardSyntax {
  @Override
  public String aheadOfArrival(long millis) {
    return eventTime + "\n        > " + arrival + " + " + interval(millis);
  }

  @Override
  public String behindArrival(long millis) {
    return eventTime + "\n        < " + arrival + " - " + interval(millis);
  }

  @Override
  public String time(String operator, long epochMillis) {
    return "%s\n        %s TO_TIMESTAMP_LTZ(%s, 3)".formatted(eventTime, operator, epochMillis);
  }

  @Override
  public String isOneOf(FieldPath field, List<String> values) {
    return "%s IN (%s)"
        .formatted(
            FlinkSqlText.asText(field),
            values.stream().map(FlinkSqlText::string).collect(joining(", ")));
  }
}
