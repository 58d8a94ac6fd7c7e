/** What the packages of this module share. None of it is a promise to users. */
@NullMarked
package io.tidemark.jmh.internal;

import org.jspecify.annotations.NullMarked;
