/** Records in blocks of primitive columns: what a reader makes, and a simulation takes. */
@NullMarked
package io.tidemark.core.block;

import org.jspecify.annotations.NullMarked;
