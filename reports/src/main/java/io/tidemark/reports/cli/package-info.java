/** The command line. */
@NullMarked
package io.tidemark.reports.cli;

import org.jspecify.annotations.NullMarked;
