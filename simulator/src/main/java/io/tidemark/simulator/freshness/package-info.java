/** Late records against watermark lag: every fixed bound, and the strategies that choose theirs. */
@NullMarked
package io.tidemark.simulator.freshness;

import org.jspecify.annotations.NullMarked;
