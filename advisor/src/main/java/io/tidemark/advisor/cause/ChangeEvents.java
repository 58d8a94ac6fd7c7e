package io.tidemark.advisor.cause;

import io.tidemark.advisor.cause.Finding.Code;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.traces.column.Labels;
import io.tidemark.traces.source.ColumnNames;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Finds a change stream, whose snapshot, updates and deletes carry the times of old rows. */
final class ChangeEvents {
  // The words of Debezium, Delta Lake, DynamoDB, MongoDB, Maxwell and AWS DMS.
  private static final Pattern INSERT = Pattern.compile("(?i)c|i|insert");
  private static final Pattern OTHER =
      Pattern.compile(
          "(?i)[rudtm]?|update(_p\\w+image)?|delete|modify|remove|replace|bootstrap-\\w+");

  private static final int TIMES_AS_LATE = 10;
  private static final long LEAST_MILLIS = 100;

  private ChangeEvents() {}

  static void find(Evidence evidence) {
    for (Labels labels : evidence.sample.spares) {
      List<String> words = labels.names.stream().filter(OTHER.asMatchPredicate().negate()).toList();
      if (ColumnNames.suitsChange(labels.column.name())
          && words.size() == 1
          && INSERT.matcher(words.get(0)).matches()) {
        judge(labels, words.get(0), evidence);
      }
    }
  }

  /** Any other cause of disorder holds the inserts back as much as the rest. */
  private static void judge(Labels labels, String insert, Evidence evidence) {
    int[] rows = labels.known(evidence.timedRows);
    long[] disorder = Spread.disorder(evidence.sample, rows);
    int id = labels.names.indexOf(insert);
    LongStream.Builder ofInserts = LongStream.builder();
    LongStream.Builder ofOthers = LongStream.builder();
    for (int i = 0; i < rows.length; i++) {
      (labels.ids[rows[i]] == id ? ofInserts : ofOthers).add(disorder[i]);
    }
    Spread inserts = new Spread(ofInserts.build());
    Spread others = new Spread(ofOthers.build());
    if (others.percentile(90) / TIMES_AS_LATE <= Math.max(inserts.percentile(90), LEAST_MILLIS)) {
      return;
    }
    String message =
        "This is a change stream, whose snapshot, updates and deletes carry the times of old rows. At p90, the %s that column %s does not mark as inserts are %s out of order, and the inserts %s%s. If the job takes only new rows, add %s=%s. Otherwise go by the time of the change, such as Debezium's source.ts_ms."
            .formatted(
                Text.count(others.size(), "record"),
                Text.quoteWhole(labels.column.name()),
                Durations.rough((double) others.percentile(90)),
                Durations.rough((double) inserts.percentile(90)),
                evidence.scope(rows.length),
                Evidence.option("--where", labels.column),
                insert);
    evidence.add(new Finding(Code.CHANGE_EVENTS, message, 0, labels.column.name(), null));
  }
}
