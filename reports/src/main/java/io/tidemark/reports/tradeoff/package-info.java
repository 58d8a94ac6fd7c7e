/** Loss against delay as sentences, tables and charts, for every command that shows it. */
@NullMarked
package io.tidemark.reports.tradeoff;

import org.jspecify.annotations.NullMarked;
