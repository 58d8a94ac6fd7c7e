/**
 * Where records come from: a {@link io.tidemark.traces.source.Source} opens as rows of numbered
 * columns. Each format and connector builds on this package.
 */
@NullMarked
package io.tidemark.traces.source;

import org.jspecify.annotations.NullMarked;
