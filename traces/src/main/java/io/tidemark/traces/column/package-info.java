/** Chooses the columns of a source, and reads their values. */
@NullMarked
package io.tidemark.traces.column;

import org.jspecify.annotations.NullMarked;
