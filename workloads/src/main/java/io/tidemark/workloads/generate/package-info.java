/** Seeded event streams of several shapes, each with a chosen share of late records. */
@NullMarked
package io.tidemark.workloads.generate;

import org.jspecify.annotations.NullMarked;
