/** Reads event times from the files that people have: tables, JSON, logs and Kafka dumps. */
@NullMarked
package io.tidemark.traces;

import org.jspecify.annotations.NullMarked;
