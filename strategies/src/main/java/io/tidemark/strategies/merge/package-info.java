/** The tournament merger. */
@NullMarked
package io.tidemark.strategies.merge;

import org.jspecify.annotations.NullMarked;
