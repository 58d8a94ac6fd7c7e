/** One partition's watermark, and the interface through which batches of records meet it. */
@NullMarked
package io.tidemark.core;

import org.jspecify.annotations.NullMarked;
