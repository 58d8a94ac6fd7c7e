/** A rule of your own for moving the watermark, without the work that every strategy needs. */
@NullMarked
package io.tidemark.strategies.policy;

import org.jspecify.annotations.NullMarked;
