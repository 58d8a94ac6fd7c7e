/** A small in-process pipeline: records routed to partitions, whose watermarks are merged. */
@NullMarked
package io.tidemark.core.partition;

import org.jspecify.annotations.NullMarked;
