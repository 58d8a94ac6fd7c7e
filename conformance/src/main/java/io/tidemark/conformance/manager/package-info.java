/** Cases for a manager and its strategy, and how their answers are judged. */
@NullMarked
package io.tidemark.conformance.manager;

import org.jspecify.annotations.NullMarked;
