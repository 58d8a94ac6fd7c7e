/** Names the causes of what a trace shows. Start at {@link io.tidemark.advisor.cause.Diagnosis}. */
@NullMarked
package io.tidemark.advisor.cause;

import org.jspecify.annotations.NullMarked;
