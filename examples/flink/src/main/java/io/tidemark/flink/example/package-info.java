/** An example job. It is built as a jar of its own, and is no part of the published library. */
@NullMarked
package io.tidemark.flink.example;

import org.jspecify.annotations.NullMarked;
