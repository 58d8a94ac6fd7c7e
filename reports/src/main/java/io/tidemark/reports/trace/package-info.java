/** What replay and advise say about a trace: text, JSON, charts and pages. */
@NullMarked
package io.tidemark.reports.trace;

import org.jspecify.annotations.NullMarked;
