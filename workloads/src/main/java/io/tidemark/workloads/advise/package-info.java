/** Finds the lateness bound that a recorded stream needs. */
@NullMarked
package io.tidemark.workloads.advise;

import org.jspecify.annotations.NullMarked;
