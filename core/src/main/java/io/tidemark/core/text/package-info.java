/** Numbers, lengths of time and names, as the messages of every module write them. */
@NullMarked
package io.tidemark.core.text;

import org.jspecify.annotations.NullMarked;
