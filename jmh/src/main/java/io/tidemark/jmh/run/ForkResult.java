package io.tidemark.jmh.run;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one fork measured of one cell: nanoseconds and bytes an operation. */
record ForkResult(
    List<Double> scores,
    @Nullable Double allocatedBytes,
    double lapBytes,
    @Nullable Double lateShare,
    @Nullable Double p50,
    @Nullable Double p99) {}
