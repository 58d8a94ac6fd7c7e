/** Checks a strategy inside this JVM. */
@NullMarked
package io.tidemark.conformance.strategy;

import org.jspecify.annotations.NullMarked;
