package io.tidemark.jmh.results;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.tidemark.simulator.freshness.Freshness;

/** Late records against watermark lag on one stream. */
public record StreamFreshness(String workload, @JsonUnwrapped Freshness figures) {}
