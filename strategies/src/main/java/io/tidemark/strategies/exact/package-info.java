/** The strategy {@code exact}, and its paths for a stream in which W moves often. Not API. */
@NullMarked
package io.tidemark.strategies.exact;

import org.jspecify.annotations.NullMarked;
