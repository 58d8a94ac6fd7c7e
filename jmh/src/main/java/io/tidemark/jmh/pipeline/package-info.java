/** The cost of records that pass through a coordinator. */
@NullMarked
package io.tidemark.jmh.pipeline;

import org.jspecify.annotations.NullMarked;
