/** The rules by which a bound tunes itself. Not API: get a strategy from the registry. */
@NullMarked
package io.tidemark.strategies.adaptive;

import org.jspecify.annotations.NullMarked;
