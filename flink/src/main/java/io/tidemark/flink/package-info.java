/**
 * Tidemark's watermarks inside Apache Flink: {@link io.tidemark.flink.RecordWatermarks} for a
 * stream of records, {@link io.tidemark.flink.BatchWatermarks} for a stream of batches.
 */
@NullMarked
package io.tidemark.flink;

import org.jspecify.annotations.NullMarked;
