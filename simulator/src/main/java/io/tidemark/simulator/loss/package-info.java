/** What a job loses at every bound, from one replay. */
@NullMarked
package io.tidemark.simulator.loss;

import org.jspecify.annotations.NullMarked;
