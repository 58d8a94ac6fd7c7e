/** The cost of merging watermarks, beside Flink's valve and Jet's coalescer. */
@NullMarked
package io.tidemark.jmh.merge;

import org.jspecify.annotations.NullMarked;
