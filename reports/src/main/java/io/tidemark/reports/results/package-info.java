/** Reads result files. Measuring and reporting meet only in those. */
@NullMarked
package io.tidemark.reports.results;

import org.jspecify.annotations.NullMarked;
