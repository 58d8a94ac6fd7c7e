/** Templates and the styles that all pages share. */
@NullMarked
package io.tidemark.reports.html;

import org.jspecify.annotations.NullMarked;
