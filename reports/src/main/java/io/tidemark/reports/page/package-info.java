/** The report of a run: its answer and its sections. */
@NullMarked
package io.tidemark.reports.page;

import org.jspecify.annotations.NullMarked;
