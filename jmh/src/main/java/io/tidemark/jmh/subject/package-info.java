/** What the batch benchmarks time: the strategies, the peers from real engines, and the floor. */
@NullMarked
package io.tidemark.jmh.subject;

import org.jspecify.annotations.NullMarked;
