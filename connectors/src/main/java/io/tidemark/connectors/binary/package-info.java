/** Parquet and Avro files, which {@link io.tidemark.traces.TraceReader} finds by their content. */
@NullMarked
package io.tidemark.connectors.binary;

import org.jspecify.annotations.NullMarked;
