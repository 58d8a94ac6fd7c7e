/** What a run finds out without a stopwatch: fidelity, operation counts and a counterexample. */
@NullMarked
package io.tidemark.jmh.experiment;

import org.jspecify.annotations.NullMarked;
