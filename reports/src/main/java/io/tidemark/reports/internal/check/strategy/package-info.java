/** Checks a strategy inside this JVM. */
@NullMarked
package io.tidemark.reports.internal.check.strategy;

import org.jspecify.annotations.NullMarked;
