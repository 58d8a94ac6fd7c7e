package io.tidemark.advisor.cause;

import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.traces.column.TraceColumn;
import java.util.List;

/**
 * A test of one record, by which a job can set aside those with a wrong clock. Where a job has no
 * arrival time in its records, its own clock is the arrival. Immutable.
 */
public sealed interface Guard {
  /** Returns what it sets aside, such as "times more than 1 min ahead of their arrival". */
  String describe();

  /** Sets aside a time that is more than this ahead of its arrival, as maxFutureSkew does. */
  record Ahead(long millis) implements Guard {
    @Override
    public String describe() {
      return "times more than " + Durations.rough((double) millis) + " ahead of their arrival";
    }
  }

  /** Sets aside a time that is more than this behind its arrival. */
  record Behind(long millis) implements Guard {
    @Override
    public String describe() {
      return "times more than " + Durations.rough((double) millis) + " behind their arrival";
    }
  }

  /** Sets aside a time before this one, in epoch milliseconds. */
  record Before(long time) implements Guard {
    @Override
    public String describe() {
      return "times before " + Text.instant(time);
    }
  }

  /** Sets aside a time after this one, in epoch milliseconds. */
  record After(long time) implements Guard {
    @Override
    public String describe() {
      return "times after " + Text.instant(time);
    }
  }

  /** Sets aside the records that have one of these texts in the column. */
  record Sender(TraceColumn column, List<String> values) implements Guard {
    /** Copies the values. */
    public Sender {
      values = List.copyOf(values);
    }

    @Override
    public String describe() {
      return "records with "
          + Text.quoteSome(values, 5)
          + " in column "
          + Text.quoteWhole(column.name());
    }
  }
}
