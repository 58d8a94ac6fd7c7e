/** Seeded event streams of several shapes, each with a chosen share of late records. */
@NullMarked
package io.tidemark.simulator.workload;

import org.jspecify.annotations.NullMarked;
