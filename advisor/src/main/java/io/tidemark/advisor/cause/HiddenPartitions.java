package io.tidemark.advisor.cause;

import io.tidemark.advisor.cause.Finding.Code;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.traces.column.Labels;
import io.tidemark.traces.column.RowSample;
import io.tidemark.traces.column.TraceColumn.Origin;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the column that tells apart several streams which are read as one. */
final class HiddenPartitions {
  /** Such a column can as well mark a second run over the same time. */
  private static final Pattern BATCH =
      Pattern.compile(
          "(?i).*(file|batch|run|load|job|import|backfill|replay|source|origin|phase|pass).*");

  private static final String FILE = "_file";

  private HiddenPartitions() {}

  static void find(Evidence evidence) {
    boolean unsplit = evidence.trace.columns().partition() == null;
    Optional<Split> kafka =
        evidence.sample.spares.stream()
            .filter(labels -> labels.splits() && isKafkas(labels) && unsplit)
            .findFirst()
            .map(labels -> new Split(evidence.sample, labels, evidence.soundRows()));
    kafka.ifPresent(split -> report(split, evidence));
    if (evidence.has(Code.NEWEST_FIRST) || kafka.filter(split -> split.left() < 0.5).isPresent()) {
      return;
    }
    // A sender that is off by hours is also cured by a watermark of its own; one in 1970 is not.
    boolean curable =
        !evidence.clockErrors.isEmpty()
            && evidence.clockErrors.stream().allMatch(sizes -> sizes.greatest < Durations.DAY);
    best(evidence.soundRows(), evidence)
        .or(() -> curable ? best(evidence.timedRows, evidence) : Optional.empty())
        .filter(split -> kafka.filter(said -> said.labels.equals(split.labels)).isEmpty())
        .ifPresent(split -> report(split, evidence));
    evidence.sample.spares.stream()
        .filter(labels -> labels.column.name().equals(FILE) && labels.splits())
        .forEach(files -> findFilesOfOnePeriod(files, evidence));
  }

  /** Files in the wrong order have periods of their own. These share one. */
  private static void findFilesOfOnePeriod(Labels files, Evidence evidence) {
    RowSample sample = evidence.sample;
    Map<List<Integer>, Extent> periods = new LinkedHashMap<>();
    for (int row : files.known(evidence.soundRows())) {
      List<Integer> file = List.of(sample.partitions[row], (int) files.ids[row]);
      periods.computeIfAbsent(file, none -> new Extent()).add(sample.times[row], sample.lines[row]);
    }
    Map<Integer, List<Integer>> before = new HashMap<>();
    for (Map.Entry<List<Integer>, Extent> file : periods.entrySet()) {
      List<Integer> last = before.put(file.getKey().get(0), file.getKey());
      Extent later = file.getValue();
      Extent earlier = periods.getOrDefault(last, later);
      long shared =
          Math.min(earlier.greatest, later.greatest) - Math.max(earlier.least, later.least);
      if (last != null
          && 2 * shared > later.greatest - later.least
          && 2 * (earlier.greatest - later.least) > earlier.greatest - earlier.least) {
        evidence.findings.removeIf(
            found -> FILE.equals(found.column()) && found.code() == Code.HIDDEN_PARTITIONS);
        String message =
            "The files %s and %s cover the same period, and are read one after the other. If they are the inputs of a join or union, add --input-column _file, and if they are partitions, --partition-column _file."
                .formatted(
                    Text.quoteWhole(files.names.get(last.get(1))),
                    Text.quoteWhole(files.names.get(file.getKey().get(1))));
        evidence.add(new Finding(Code.HIDDEN_PARTITIONS, message, later.firstLine, FILE, null));
        evidence.jumpsExplained = true;
        return;
      }
    }
  }

  private static boolean isKafkas(Labels labels) {
    return labels.ofOffsets
        || (labels.column.origin() == Origin.KAFKA_METADATA
            && labels.column.name().equals("partition"));
  }

  /** Of those that leave about as little, the one with the fewest values. */
  private static Optional<Split> best(int[] rows, Evidence evidence) {
    BigDecimal share = evidence.lateShare.min(Diagnosis.USUAL_LATE_SHARE);
    return evidence.sample.spares.stream()
        .filter(Labels::splits)
        .map(labels -> new Split(evidence.sample, labels, rows))
        .filter(split -> split.helps(share))
        .min(
            Comparator.comparingLong((Split split) -> Math.round(50 * split.left()))
                .thenComparingInt(split -> split.labels.names.size()));
  }

  private static void report(Split split, Evidence evidence) {
    Labels labels = split.labels;
    evidence.hiddenPartitions = labels;
    RowSample sample = evidence.sample;
    int[] all = labels.known(IntStream.range(0, sample.size).toArray());
    long second =
        Arrays.stream(all)
            .filter(row -> labels.ids[row] != labels.ids[all[0]])
            .mapToLong(row -> sample.lines[row])
            .findFirst()
            .orElse(0);
    String where = (sample.isWhole() ? "on line " : "by line ") + second;
    boolean sorted = labels.groups(split.rows);
    String shown;
    if (labels.ofOffsets) {
      shown =
          "The offsets start again %s, so the dump holds several partitions and is read as one"
              .formatted(where);
    } else if (isKafkas(labels)) {
      shown =
          "The dump holds several partitions (the second starts " + where + ") and is read as one";
    } else {
      shown =
          "%s of the disorder lies between the %s values of column %s%s"
              .formatted(
                  Text.percent(1 - split.left()),
                  Text.count(labels.names.size()),
                  Text.quoteWhole(labels.column.name()),
                  sorted ? ", which follow one another in the trace" : "");
    }
    String bounds =
        "With a watermark for each, the bound for %s late is %s, against %s now%s%s."
            .formatted(
                Text.percent(evidence.lateShare.doubleValue()),
                Durations.exact(Split.bound(split.after, evidence.lateShare)),
                Durations.exact(Split.bound(split.before, evidence.lateShare)),
                split.rows.length < labels.known(evidence.timedRows).length
                    ? ", both without the wrong clocks"
                    : "",
                evidence.scope(split.rows.length));
    String message = shown + ". " + bounds + " " + remedy(labels, sorted);
    evidence.add(
        new Finding(
            Code.HIDDEN_PARTITIONS,
            message,
            isKafkas(labels) ? second : 0,
            labels.column.name(),
            null));
    evidence.jumpsExplained |=
        split.left() < 0.5 && !(sorted && BATCH.matcher(labels.column.name()).matches());
  }

  private static String remedy(Labels labels, boolean sorted) {
    if (labels.ofOffsets) {
      return "Dump the topic again with each record's partition (print.partition=true).";
    }
    String add = "Add " + Evidence.option("--partition-column", labels.column);
    if (isKafkas(labels)) {
      return add + ".";
    }
    return add
        + " if the job's source is split that way"
        + (sorted
            ? ", or else export the rows in the order of their arrival."
            : "; an engine keeps a watermark for each split, not for each key.");
  }
}
