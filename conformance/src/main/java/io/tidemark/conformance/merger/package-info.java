/** Cases for a merger, and how its answers are judged. */
@NullMarked
package io.tidemark.conformance.merger;

import org.jspecify.annotations.NullMarked;
