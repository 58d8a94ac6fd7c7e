package io.tidemark.traces.source;

/** What a trace may hold, so that any file is read or refused within a 256 MB heap. */
public final class TraceLimits {
  /** Characters in one line or record. */
  public static final int RECORD_CHARS = 4_000_000;

  /** Columns of a table, or different fields in the first records of a JSON file. */
  public static final int COLUMNS = 20_000;

  /** Levels of JSON objects and arrays. */
  public static final int NESTING = 100;

  /** Different values in the partition column. */
  public static final int PARTITIONS = 10_000;

  /** Characters in a time, a key, a partition's name or a column's name. */
  public static final int CELL_CHARS = 500;

  /** Records of one trace. */
  public static final int RECORDS = 2_000_000_000;

  /** How many times its size an archive may expand to, beyond {@link #UNPACKED_BYTES}. */
  public static final int EXPANSION = 300;

  /** What any archive may expand to. */
  public static final long UNPACKED_BYTES = 32 << 20;

  /** Files of one trace. */
  public static final int FILES = 100_000;

  /** Columns that are looked at beside those that are read. */
  public static final int SPARE_COLUMNS = 8;

  private TraceLimits() {}
}
