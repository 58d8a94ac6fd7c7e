/** The spellings of a time. */
@NullMarked
package io.tidemark.traces.time;

import org.jspecify.annotations.NullMarked;
