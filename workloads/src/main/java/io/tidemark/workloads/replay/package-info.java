/** Replays a stream through the strategies, to see which records each gets wrong. */
@NullMarked
package io.tidemark.workloads.replay;

import org.jspecify.annotations.NullMarked;
