/**
 * Replays records through a job: start at {@link io.tidemark.simulator.Simulation}. Whatever else
 * is to be learnt from a replay is an {@link io.tidemark.simulator.Observer}.
 */
@NullMarked
package io.tidemark.simulator;

import org.jspecify.annotations.NullMarked;
