/** Tables and the wording of figures. */
@NullMarked
package io.tidemark.reports.table;

import org.jspecify.annotations.NullMarked;
