/** Reads event times from the files that people have: CSV, JSON and Kafka dumps. */
@NullMarked
package io.tidemark.workloads.trace;

import org.jspecify.annotations.NullMarked;
