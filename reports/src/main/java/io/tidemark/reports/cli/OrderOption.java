package io.tidemark.reports.cli;

import io.tidemark.workloads.replay.RecordOrder;
import io.tidemark.workloads.trace.ReadOptions;
import java.util.Locale;
import picocli.CommandLine.Option;

/** The option that says in which order an engine gets the records. */
final class OrderOption {
  @Option(
      names = "--order",
      paramLabel = "O",
      description = "file (the default), or arrival to merge the partitions by arrival time.")
  private String order = "file";

  RecordOrder of(Input input, ReadOptions options) {
    RecordOrder chosen =
        switch (order.toLowerCase(Locale.ROOT)) {
          case "file" -> RecordOrder.FILE;
          case "arrival" -> RecordOrder.ARRIVAL;
          default ->
              throw new IllegalArgumentException(
                  "--order '" + order + "' is no order; write file or arrival");
        };
    if (chosen == RecordOrder.ARRIVAL && options.arrivalColumn() == null) {
      throw new IllegalArgumentException("--order arrival needs " + input.arrivalOption());
    }
    return chosen;
  }
}
