/** The one definition of results.json, for its writer and its reader. No part of the public API. */
@NullMarked
package io.tidemark.jmh.results;

import org.jspecify.annotations.NullMarked;
