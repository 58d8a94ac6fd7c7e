/** The report of a run: its answer and its sections. */
@NullMarked
package io.tidemark.reports.bench;

import org.jspecify.annotations.NullMarked;
