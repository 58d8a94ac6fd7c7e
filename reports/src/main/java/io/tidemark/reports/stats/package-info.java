/** Intervals, tests and fits, with forks as the samples. */
@NullMarked
package io.tidemark.reports.stats;

import org.jspecify.annotations.NullMarked;
