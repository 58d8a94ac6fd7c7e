/** Many inputs, one watermark: the merger interface and its reference. */
@NullMarked
package io.tidemark.core.merge;

import org.jspecify.annotations.NullMarked;
