/** JSON records. */
@NullMarked
package io.tidemark.traces.json;

import org.jspecify.annotations.NullMarked;
