/** Checks a strategy in this JVM, or an engine in another process, against the rules. */
@NullMarked
package io.tidemark.conformance;

import org.jspecify.annotations.NullMarked;
