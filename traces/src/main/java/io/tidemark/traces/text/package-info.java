/** What the text formats share. */
@NullMarked
package io.tidemark.traces.text;

import org.jspecify.annotations.NullMarked;
