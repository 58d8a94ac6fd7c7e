/**
 * Names the cause of what a trace shows. A {@link io.tidemark.workloads.diagnose.Diagnostician} is
 * fed while the trace is read once, and gives a {@link io.tidemark.workloads.diagnose.Diagnosis}.
 */
@NullMarked
package io.tidemark.workloads.diagnose;

import org.jspecify.annotations.NullMarked;
