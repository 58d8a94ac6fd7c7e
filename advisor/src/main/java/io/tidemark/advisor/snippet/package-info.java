/** The advised settings as code to paste, for each engine. docs/advice.md lists the targets. */
@NullMarked
package io.tidemark.advisor.snippet;

import org.jspecify.annotations.NullMarked;
