package io.tidemark.advisor.cause;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.advisor.cause.Finding.Code;
import io.tidemark.core.block.Block;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.traces.Trace;
import io.tidemark.traces.column.RowSample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds partitions that send nothing for far longer than is their habit, while others go on. A
 * pause of the whole stream is none, and neither is a file that holds one partition after another.
 */
final class SilentPartitions {
  private static final int FEWEST_PASSING = 5;
  private static final int TIMES_THE_HABIT = 8;
  private static final long LEAST_MILLIS = 10 * Durations.SECOND;

  /** When one partition was heard, by the clock and by the count of all records. */
  private static final class Heard {
    boolean sentTimes;
    long records;
    long first = NO_TIME;
    long last = NO_TIME;
    long firstIndex;
    long lastIndex;
    long lastLine;
    long gap;
    long gapFrom;
    long gapLine;
  }

  private SilentPartitions() {}

  /** By arrival in a trace that has those times. */
  private static List<Heard> listen(Trace trace) {
    List<Heard> all = Stream.generate(Heard::new).limit(trace.partitions()).toList();
    for (Block block : trace.inFileOrder()) {
      long[] clocks = trace.hasArrivals() ? block.arrivals : block.times;
      for (int i = 0; i < block.size; i++) {
        Heard heard = all.get(block.partition(i));
        heard.sentTimes |= block.times[i] != NO_TIME;
        if (clocks[i] != NO_TIME) {
          hear(heard, RowSample.clamp(clocks[i]), block.positions[i], block.lines[i]);
        }
      }
    }
    return all;
  }

  private static void hear(Heard heard, long clock, long index, long line) {
    if (heard.records == 0) {
      heard.first = clock;
      heard.firstIndex = index;
    } else if (clock - heard.last > heard.gap
        && index - heard.lastIndex > FEWEST_PASSING
        && (index - heard.lastIndex) / 4 >= (heard.lastIndex - heard.firstIndex) / heard.records) {
      heard.gap = clock - heard.last;
      heard.gapFrom = heard.last;
      heard.gapLine = heard.lastLine;
    }
    heard.records++;
    heard.first = Math.min(heard.first, clock);
    heard.last = Math.max(heard.last, clock);
    heard.lastIndex = index;
    heard.lastLine = line;
  }

  static void find(Evidence evidence) {
    List<String> names = evidence.trace.partitionNames();
    RowSample sample = evidence.sample;
    if (names.size() < 2 || evidence.has(Code.NEWEST_FIRST)) {
      return;
    }
    Spread clocks =
        new Spread(
            Arrays.stream(evidence.soundRows())
                .mapToLong(evidence::clock)
                .filter(t -> t != NO_TIME));
    // Event times that are all over the place do not show when a partition was heard.
    long blur =
        evidence.trace.hasArrivals()
            ? 0
            : new Spread(Spread.disorder(sample, evidence.soundRows())).median();
    List<Heard> all = listen(evidence.trace);
    long first = clocks.percentile(0);
    long last = clocks.percentile(100);
    for (int partition = 0; partition < names.size() && clocks.size() > 0; partition++) {
      Heard heard = all.get(partition);
      if (heard.records == 0 && !heard.sentTimes) {
        evidence.silences.add(new Silence(partition, 0, first, last - first, /* ended= */ false));
      } else if (heard.records > 0) {
        candidates(partition, heard, first, last, sample.records)
            .filter(silence -> silence.millis() / 4 > blur)
            .filter(silence -> isUnusual(silence, heard, last - first, names.size()))
            .filter(silence -> othersRunOn(silence, clocks, sample.isWhole()))
            .max(Comparator.comparingLong(Silence::millis))
            .ifPresent(evidence.silences::add);
      }
    }
    evidence.silences.sort(Comparator.comparingLong(silence -> -silence.millis()));
    if (!evidence.silences.isEmpty()) {
      String remedy =
          "On Flink and Tidemark the watermark waits for it, and no window closes meanwhile. Set an idle timeout; --idle-timeout shows what that would lose.";
      evidence.add(explain(evidence.silences, names, remedy));
    }
  }

  private static Stream<Silence> candidates(
      int partition, Heard heard, long first, long last, long records) {
    // A partition whose times only trail or lead the others' is among the first and last rows.
    long habit = (heard.lastIndex - heard.firstIndex + 1) / heard.records;
    boolean inOneBlock = habit == 1 && heard.records > 1;
    List<Silence> found = new ArrayList<>();
    found.add(new Silence(partition, heard.gapLine, heard.gapFrom, heard.gap, /* ended= */ true));
    if (inOneBlock || (records - heard.lastIndex) / FEWEST_PASSING >= habit) {
      found.add(
          new Silence(
              partition, heard.lastLine, heard.last, last - heard.last, /* ended= */ false));
    }
    if (inOneBlock || heard.firstIndex / FEWEST_PASSING >= habit) {
      found.add(new Silence(partition, 0, first, heard.first - first, /* ended= */ true));
    }
    return found.stream();
  }

  private static boolean isUnusual(Silence silence, Heard heard, long span, int partitions) {
    long millis = silence.millis();
    boolean within = silence.ended() && silence.line() > 0;
    double habit =
        (double) (heard.last - heard.first - (within ? millis : 0))
            / (double) Math.max(1, heard.records - 1);
    // Among n random gaps the longest is about ln n times the mean.
    double chance = Math.log((double) heard.records * partitions) + TIMES_THE_HABIT;
    return millis >= Math.max(LEAST_MILLIS, Math.min(Durations.MINUTE, span / 4))
        && millis <= span
        && (double) millis >= (within ? chance : TIMES_THE_HABIT) * habit;
  }

  /**
   * Whether some records came in the later three quarters of it, and not all at its very end, as
   * they do after a pause of the whole stream.
   */
  private static boolean othersRunOn(Silence silence, Spread clocks, boolean whole) {
    long quarter = silence.millis() / 4;
    long to = silence.fromMillis() + silence.millis();
    int before = clocks.below(silence.fromMillis() + quarter);
    int inside = clocks.below(to + (silence.ended() ? 0 : 1)) - before;
    // A short silence can lie between two stretches of the sample.
    boolean unseen = !whole && clocks.below(to) == clocks.below(silence.fromMillis());
    boolean throughout = clocks.below(to - quarter) > before;
    boolean many = !silence.ended() && inside >= clocks.size() / 10;
    return unseen || (inside >= FEWEST_PASSING && (throughout || many));
  }

  /** The silences of the inputs in which no partition goes on, if there are others. */
  static List<Silence> ofWholeInputs(Evidence evidence) {
    int[] inputs = evidence.trace.inputs();
    int[] goingOn = new int[Arrays.stream(inputs).max().orElse(0) + 1];
    Arrays.stream(inputs).forEach(input -> goingOn[input]++);
    evidence.silences.forEach(silence -> goingOn[inputs[silence.partition()]]--);
    return evidence.silences.stream()
        .filter(each -> evidence.trace.hasSeveralInputs() && goingOn[inputs[each.partition()]] == 0)
        .toList();
  }

  static Finding inSpark(Evidence evidence) {
    return explain(
        ofWholeInputs(evidence),
        evidence.trace.partitionNames(),
        "Spark waits for its slowest input, and has no idle timeout. Have that input send heartbeats, or set spark.sql.streaming.multipleWatermarkPolicy to max, which loses what it sends late.");
  }

  private static Finding explain(List<Silence> silences, List<String> names, String remedy) {
    Silence worst = silences.get(0);
    String name = names.get(worst.partition());
    String span = Durations.rough((double) worst.millis());
    String what = worst.ended() ? "for the first " + span : "at all";
    if (worst.line() > 0) {
      String since = "after line " + worst.line() + " at " + Text.instant(worst.fromMillis());
      what = "for " + (worst.ended() ? "" : "the last ") + span + ", " + since;
    }
    List<String> others =
        silences.stream().skip(1).map(each -> names.get(each.partition())).toList();
    String also =
        others.isEmpty() ? "" : " Also silent for a time: " + Text.quoteSome(others, 5) + ".";
    String message =
        "Nothing comes from partition %s %s, while others go on.%s %s"
            .formatted(Text.quote(name), what, also, remedy);
    return new Finding(Code.SILENT_PARTITION, message, worst.line(), null, name);
  }

  /**
   * A stretch in which one partition sent nothing while others did. Times are those of arrival, or
   * without that column event times.
   *
   * @param line that of its last record before, or 0 if there was none
   * @param ended whether it sent again
   */
  record Silence(int partition, long line, long fromMillis, long millis, boolean ended) {}
}
