/** What every check shares: the rules, the search for a failing case, its shrinking, the report. */
@NullMarked
package io.tidemark.conformance;

import org.jspecify.annotations.NullMarked;
