/** Tumbling, hopping and session windows. */
@NullMarked
package io.tidemark.simulator.window;

import org.jspecify.annotations.NullMarked;
