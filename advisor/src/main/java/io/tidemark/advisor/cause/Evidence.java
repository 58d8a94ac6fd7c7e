package io.tidemark.advisor.cause;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.advisor.cause.Finding.Code;
import io.tidemark.core.block.Block;
import io.tidemark.core.text.Text;
import io.tidemark.traces.Trace;
import io.tidemark.traces.column.Labels;
import io.tidemark.traces.column.RowSample;
import io.tidemark.traces.column.TraceColumn;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the finders share: the trace, its sample, and what has been found so far. */
final class Evidence {
  /** In a dense stream, ordinary jitter puts nearly every record out of order. */
  private static final long LEAST_SHUFFLED_MILLIS = 30_000;

  final Trace trace;
  final RowSample sample;
  final BigDecimal lateShare;
  final List<Finding> findings = new ArrayList<>();
  final List<SilentPartitions.Silence> silences = new ArrayList<>();

  /** How far the wrong clocks are off, for those that are ahead and those that are behind. */
  final List<Extent> clockErrors = new ArrayList<>();

  WrongClocks wrongClocks = new WrongClocks(new BitSet(), List.of());

  /** Whether a cause has been found for the times that jump back. */
  boolean jumpsExplained;

  /** The column that tells apart streams which are read as one. */
  @Nullable Labels hiddenPartitions;

  /** The first finding after which the trace shows nothing of the true disorder. */
  @Nullable Finding decisive;

  /** The sample's rows that have a time. */
  final int[] timedRows;

  private @Nullable LongSummaryStatistics period;

  Evidence(Trace trace, BigDecimal lateShare) {
    this.trace = trace;
    this.lateShare = lateShare;
    sample = trace.sample();
    timedRows =
        IntStream.range(0, sample.size).filter(row -> sample.times[row] != NO_TIME).toArray();
  }

  /** An option with a column's name, which is quoted unless it is plain. */
  static String option(String option, TraceColumn column) {
    String name = column.name();
    return option + " " + (name.matches("[\\w.]+") ? name : Text.quoteWhole(name));
  }

  void add(Finding finding) {
    findings.add(finding);
  }

  void addDecisive(Finding finding) {
    add(finding);
    decisive = decisive == null ? finding : decisive;
  }

  /** Whether most rows are behind by much of the trace's period. */
  boolean isFarOutOfOrder() {
    if (trace.greatestLeap() <= LEAST_SHUFFLED_MILLIS) {
      return false;
    }
    Spread disorder = new Spread(Spread.disorder(sample, soundRows()));
    return disorder.median() > LEAST_SHUFFLED_MILLIS
        && disorder.median() > (period().getMax() - period().getMin()) / 4;
  }

  boolean has(Code code) {
    return findings.stream().anyMatch(finding -> finding.code() == code);
  }

  /** The timed rows whose clock is not known to be wrong. */
  int[] soundRows() {
    return wrongClocks.count() == 0
        ? timedRows
        : Arrays.stream(timedRows).filter(row -> !wrongClocks.has(sample.positions[row])).toArray();
  }

  /** The range of all sound event times, or of all if none is sound. */
  synchronized LongSummaryStatistics period() {
    if (period == null) {
      period = new LongSummaryStatistics();
      boolean anySound = wrongClocks.count() < trace.timed();
      for (Block block : anySound ? wrongClocks.setAsideIn(trace) : trace) {
        Arrays.stream(block.times, 0, block.size)
            .filter(time -> time != NO_TIME)
            .map(RowSample::clamp)
            .forEach(period);
      }
    }
    return period;
  }

  /** The arrival time of a row in a trace that has them, and else its event time. */
  long clock(int row) {
    return trace.hasArrivals() ? sample.arrivals[row] : sample.times[row];
  }

  /** Null in a trace without a partition column. */
  @Nullable String partitionName(int partition) {
    return trace.partitionNames().isEmpty() ? null : trace.partitionNames().get(partition);
  }

  /** Says where a figure from these rows of the sample holds, if not for the whole trace. */
  String scope(int rows) {
    return sample.isWhole()
        ? ""
        : " (judged on " + Text.count(rows) + " rows, in stretches of the trace)";
  }
}
