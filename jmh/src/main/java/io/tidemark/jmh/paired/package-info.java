/** Paired measurement: several subjects take turns in one JVM, so that their ratios are steady. */
@NullMarked
package io.tidemark.jmh.paired;

import org.jspecify.annotations.NullMarked;
