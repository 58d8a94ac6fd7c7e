/** Loss against delay for any policy, and the published policies to compare it with. */
@NullMarked
package io.tidemark.simulator.tradeoff;

import org.jspecify.annotations.NullMarked;
