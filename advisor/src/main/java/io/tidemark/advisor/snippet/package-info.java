/** The advised settings as code to paste, for each engine. docs/snippets.md says what each sets. */
@NullMarked
package io.tidemark.advisor.snippet;

import org.jspecify.annotations.NullMarked;
