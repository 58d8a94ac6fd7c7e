/**
 * The one model of a result: {@code results.json} as records, which a run writes and a report
 * reads. Each component is a key. Earlier files must keep opening, so a key keeps its name, and a
 * new one says what its absence means. All are immutable.
 */
@NullMarked
package io.tidemark.jmh.results;

import org.jspecify.annotations.NullMarked;
