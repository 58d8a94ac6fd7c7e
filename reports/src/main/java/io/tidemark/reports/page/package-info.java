/** The one model of a page, and its drawing. */
@NullMarked
package io.tidemark.reports.page;

import org.jspecify.annotations.NullMarked;
