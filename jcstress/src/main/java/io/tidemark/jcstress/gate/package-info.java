/** Runs every scenario on each of its subjects, and decides whether the run proved anything. */
@NullMarked
package io.tidemark.jcstress.gate;

import org.jspecify.annotations.NullMarked;
