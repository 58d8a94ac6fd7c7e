/** Helpers that several packages or modules share. No part of the public API. */
@NullMarked
package io.tidemark.workloads.internal;

import org.jspecify.annotations.NullMarked;
