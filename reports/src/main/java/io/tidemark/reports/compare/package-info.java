/** Compares two runs, for a regression gate. */
@NullMarked
package io.tidemark.reports.compare;

import org.jspecify.annotations.NullMarked;
