/** The charts' shared look, and kinds of plot. */
@NullMarked
package io.tidemark.reports.chart;

import org.jspecify.annotations.NullMarked;
