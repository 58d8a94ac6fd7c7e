package io.tidemark.core.partition;

import io.tidemark.core.StrategyFactory;
import io.tidemark.core.WatermarkConfig;
import java.util.function.LongSupplier;

/** What all the partitions of one coordinator are made from. */
record PartitionSettings<T>(
    WatermarkConfig config,
    StrategyFactory strategy,
    LongSupplier clock,
    int batchSize,
    int queueCapacity,
    RecordSink<? super T> sink,
    RecordSink<? super T> lateOutput) {}
