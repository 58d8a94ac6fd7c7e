/** Checks an engine in another process, through the protocol of docs/check.md. */
@NullMarked
package io.tidemark.conformance.child;

import org.jspecify.annotations.NullMarked;
