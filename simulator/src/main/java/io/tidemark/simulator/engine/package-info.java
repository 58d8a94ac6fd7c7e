/** The stream engines that a replay can stand in for, and their settings. */
@NullMarked
package io.tidemark.simulator.engine;

import org.jspecify.annotations.NullMarked;
