/** Logs: lines with a time at the same place, and those that name their fields in a header. */
@NullMarked
package io.tidemark.traces.log;

import org.jspecify.annotations.NullMarked;
