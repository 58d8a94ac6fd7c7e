package io.tidemark.conformance.merger;

import java.util.Optional;

/** What a merger did in one step, and its state after it. */
public record MergerAnswer(
    boolean refused, long emits, boolean idle, Optional<String> holdingBack) {}
