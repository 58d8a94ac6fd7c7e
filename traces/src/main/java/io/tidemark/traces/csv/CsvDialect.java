package io.tidemark.traces.csv;

import de.siegmar.fastcsv.reader.CsvReader;
import io.tidemark.traces.source.TraceLimits;

/**
 * How a table's fields are told apart.
 *
 * @param quote the character around fields, or {@link #UNQUOTED}
 * @param padded whether blanks may stand outside the quotes, which needs a slower parser
 */
record CsvDialect(char separator, char quote, boolean padded) {
  // Unicode reserves these two for a program's own use, so no text holds them.
  static final char ONE_COLUMN = 0xFDD0;
  static final char UNQUOTED = 0xFDD1;

  CsvReader.CsvReaderBuilder parser() {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .quoteCharacter(quote)
        .trimWhitespacesAroundQuotes(padded)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .skipEmptyLines(false)
        .maxBufferSize(2 * TraceLimits.RECORD_CHARS);
  }

  String describe() {
    return switch (separator) {
      case ONE_COLUMN -> "one column";
      case '\t' -> "tab-separated text";
      case ' ' -> "space-separated text";
      default -> "'" + separator + "'-separated text";
    };
  }
}
