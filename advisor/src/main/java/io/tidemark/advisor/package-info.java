/**
 * Finds the settings that a recorded stream needs. Start at {@link io.tidemark.advisor.Advisor}.
 */
@NullMarked
package io.tidemark.advisor;

import org.jspecify.annotations.NullMarked;
