/** The scalar and vector loops that the strategies share. Not API. */
@NullMarked
package io.tidemark.strategies.kernel;

import org.jspecify.annotations.NullMarked;
