/** Benchmarks in which one operation is one batch of records. */
@NullMarked
package io.tidemark.jmh.batch;

import org.jspecify.annotations.NullMarked;
