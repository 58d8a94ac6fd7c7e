package io.tidemark.advisor.cause;

import io.tidemark.advisor.cause.Finding.Code;
import io.tidemark.core.text.Text;
import io.tidemark.traces.column.Labels;
import io.tidemark.traces.source.ColumnNames;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds a change stream, whose snapshot, updates and deletes carry the times of old rows. */
final class ChangeEvents {
  // The words of Debezium, Delta Lake, DynamoDB, MongoDB, Maxwell and AWS DMS.
  private static final Pattern INSERT = Pattern.compile("(?i)c|i|insert");
  private static final Pattern OTHER =
      Pattern.compile(
          "(?i)[rudtm]?|update(_p\\w+image)?|delete|modify|remove|replace|bootstrap-\\w+");

  private static final double MOST_LEFT = 0.3;

  private ChangeEvents() {}

  static void find(Evidence evidence) {
    for (Labels labels : evidence.sample.spares) {
      List<String> inserts = labels.names.stream().filter(INSERT.asMatchPredicate()).toList();
      if (!ColumnNames.suitsChange(labels.column.name())
          || labels.names.stream()
              .anyMatch(name -> !inserts.contains(name) && !OTHER.matcher(name).matches())) {
        continue;
      }
      int[] all = labels.known(evidence.timedRows());
      int[] added =
          Arrays.stream(all)
              .filter(row -> inserts.contains(labels.names.get(labels.ids[row])))
              .toArray();
      double before = disorder(evidence, all);
      double left = disorder(evidence, added) / before;
      if (before > 0 && left <= MOST_LEFT) {
        String column = labels.column.name();
        evidence.add(
            new Finding(
                Code.CHANGE_EVENTS,
                "This is a change stream, and %s of its disorder comes from the %s that column %s does not mark as inserts%s. A snapshot, an update or a delete carries the time of an old row. If the job takes only new rows, add %s. Otherwise go by the time of the change, such as Debezium's source.ts_ms."
                    .formatted(
                        Text.percent(1 - left),
                        Text.count(all.length - added.length, "record"),
                        Text.quoteWhole(column),
                        evidence.scope(all.length),
                        inserts.stream()
                            .limit(1)
                            .map(word -> "=" + word)
                            .collect(
                                Collectors.joining(
                                    "",
                                    Evidence.option("--where", labels.column),
                                    inserts.isEmpty() ? "=c" : ""))),
                0,
                column,
                null));
        return;
      }
    }
  }

  private static double disorder(Evidence evidence, int[] rows) {
    return Arrays.stream(Spread.disorder(evidence.sample, rows)).asDoubleStream().sum();
  }
}
