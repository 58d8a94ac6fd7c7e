package io.tidemark.advisor.cause;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.advisor.cause.Finding.Code;
import io.tidemark.core.block.Block;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.traces.column.RowSample;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.PriorityQueue;
import java.util.stream.Stream;

/** Finds the few places where time jumps back and then runs on in order. */
final class Rewinds {
  private static final long LEAST_JUMP = Durations.SECOND;
  private static final int FEWEST_RECORDS = 4;
  private static final int ALWAYS_ENOUGH_RECORDS = 50;
  static final int FEW = 12;
  private static final int MOST = 100;
  private static final int KEPT = 1000;

  /** {@code records} followed the jump before time was back where it had been. */
  private record Jump(int partition, long line, long from, long to, long records) {
    long size() {
      return from - to;
    }
  }

  /** One partition's last three times, and the jump that it has not yet made up for. */
  private static final class Course {
    long last = NO_TIME;
    long second = NO_TIME;
    long third = NO_TIME;
    long from;
    long to;
    long line;
    long records;
  }

  private final List<Course> courses;
  private final PriorityQueue<Jump> longest =
      new PriorityQueue<>(Comparator.comparingLong(Jump::records));

  private final Extent blockStarts = new Extent();

  /** Rises with the span so far, so that ordinary jitter costs no time. */
  private long leastJump = LEAST_JUMP;

  private Rewinds(int partitions) {
    courses = Stream.generate(Course::new).limit(partitions).toList();
  }

  static void find(Evidence evidence) {
    RowSample sample = evidence.sample;
    LongSummaryStatistics times =
        Arrays.stream(evidence.soundRows()).mapToLong(row -> sample.times[row]).summaryStatistics();
    long leastSize = leastSize(times.getMax() - times.getMin());
    if (!evidence.jumpsExplained
        && !evidence.has(Code.NEWEST_FIRST)
        && evidence.trace.greatestLeap() >= leastSize) {
      Rewinds rewinds = new Rewinds(evidence.trace.partitions());
      evidence.trace.inFileOrder().forEach(rewinds::observe);
      rewinds.conclude(evidence, leastSize);
    }
  }

  private void observe(Block block) {
    if (block.size > 0 && block.times[0] != NO_TIME) {
      blockStarts.add(RowSample.clamp(block.times[0]), block.lines[0]);
      leastJump = Math.max(LEAST_JUMP, leastSize(blockStarts.greatest - blockStarts.least));
    }
    for (int i = 0; i < block.size; i++) {
      if (block.times[i] != NO_TIME) {
        follow(block.partition(i), RowSample.clamp(block.times[i]), block.lines[i]);
      }
    }
  }

  private void follow(int partition, long time, long line) {
    Course course = courses.get(partition);
    long drop = course.third == NO_TIME ? 0 : course.last - time;
    long open = course.records == 0 ? 0 : course.from - course.to;
    // One row that is ahead is no level to fall from, and one that is late none to go on from.
    if (drop >= leastJump
        && drop >= open / 4
        && Math.min(course.second, course.third) - time >= drop / 2) {
      close(partition, course);
      course.from = course.last;
      course.to = time;
      course.line = line;
      course.records = 1;
    } else if (course.records > 0) {
      if (time <= course.from - (course.records < FEWEST_RECORDS - 1 ? open / 2 : 0)) {
        course.records++;
      } else {
        close(partition, course);
      }
    }
    course.third = course.second;
    course.second = course.last;
    course.last = time;
  }

  private void close(int partition, Course course) {
    if (course.records >= FEWEST_RECORDS
        && (longest.size() < KEPT || course.records > longest.element().records)) {
      longest.add(new Jump(partition, course.line, course.from, course.to, course.records));
      if (longest.size() > KEPT) {
        longest.remove();
      }
    }
    course.records = 0;
  }

  private void conclude(Evidence evidence, long leastSize) {
    for (int partition = 0; partition < courses.size(); partition++) {
      close(partition, courses.get(partition));
    }
    for (Extent error : evidence.clockErrors) {
      longest.removeIf(jump -> jump.size() >= error.least / 2 && jump.size() / 2 <= error.greatest);
    }
    long fewestRecords = Math.min(ALWAYS_ENOUGH_RECORDS, evidence.sample.records / 100);
    longest.stream()
        .filter(jump -> jump.size() >= leastSize && jump.records >= fewestRecords)
        .max(Comparator.comparingLong(Jump::size))
        .ifPresent(greatest -> judge(greatest, evidence));
  }

  private static long leastSize(long span) {
    return Math.min(Durations.MINUTE, span / 10);
  }

  private void judge(Jump greatest, Evidence evidence) {
    List<Jump> alike =
        longest.stream().filter(jump -> jump.size() >= greatest.size() / 10).toList();
    long inPartition = alike.stream().filter(jump -> jump.partition == greatest.partition).count();
    long[] steps = Spread.steps(evidence.sample, evidence.soundRows());
    long otherSteps =
        Arrays.stream(steps).filter(step -> step <= -greatest.size() / 10).count() - alike.size();
    boolean few =
        inPartition <= FEW
            || (inPartition <= MOST
                && evidence.sample.records / alike.size() >= ALWAYS_ENOUGH_RECORDS);
    long rewound = alike.stream().mapToLong(Jump::records).sum();
    if (!few || otherSteps > steps.length / 25 || otherSteps > rewound / 2) {
      return;
    }
    String message =
        "Time jumps back %s on line %s, from %s to %s, and runs on in order%s. %s come with a time that had already passed. That is a backfill, or files in the wrong order, and no disorder for a bound to cover. Name the files oldest first, or run the backfill as a job of its own."
            .formatted(
                Durations.rough((double) greatest.size()),
                greatest.line,
                Text.instant(greatest.from),
                Text.instant(greatest.to),
                alike.size() == 1 ? "" : "; there are " + Text.count(alike.size()) + " such jumps",
                Text.count(rewound, "record"));
    evidence.add(
        new Finding(
            Code.REWIND, message, greatest.line, null, evidence.partitionName(greatest.partition)));
  }
}
