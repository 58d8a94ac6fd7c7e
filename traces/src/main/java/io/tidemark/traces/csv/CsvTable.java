package io.tidemark.traces.csv;

import java.util.List;

/**
 * The layout of delimited text.
 *
 * @param headerLine the line of the column names, or 0 if there is none
 * @param firstLine records start on this line or later; what precedes it is a title or the header
 * @param columns the header's names, or the columns' numbers
 */
record CsvTable(CsvDialect dialect, long headerLine, long firstLine, List<String> columns) {}
