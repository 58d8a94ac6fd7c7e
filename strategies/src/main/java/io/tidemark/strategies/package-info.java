/**
 * The batch strategies and their kernels. {@link io.tidemark.strategies.Strategies} creates them by
 * name.
 */
@NullMarked
package io.tidemark.strategies;

import org.jspecify.annotations.NullMarked;
