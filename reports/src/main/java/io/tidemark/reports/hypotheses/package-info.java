/** Whether a run supports what is commonly claimed for the strategies. */
@NullMarked
package io.tidemark.reports.hypotheses;

import org.jspecify.annotations.NullMarked;
