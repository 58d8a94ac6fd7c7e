/** Which records each strategy judges otherwise than {@code per-record}. */
@NullMarked
package io.tidemark.simulator.fidelity;

import org.jspecify.annotations.NullMarked;
