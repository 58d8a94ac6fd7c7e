/** CSV and other delimited tables. */
@NullMarked
package io.tidemark.traces.csv;

import org.jspecify.annotations.NullMarked;
