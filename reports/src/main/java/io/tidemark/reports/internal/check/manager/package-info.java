/** Cases for a manager and its strategy, and how their answers are judged. */
@NullMarked
package io.tidemark.reports.internal.check.manager;

import org.jspecify.annotations.NullMarked;
