/** Cases for a merger, and how its answers are judged. */
@NullMarked
package io.tidemark.reports.internal.check.merger;

import org.jspecify.annotations.NullMarked;
