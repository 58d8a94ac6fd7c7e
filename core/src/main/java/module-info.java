/** The watermark manager, the reference strategy and merger, and the partition pipeline. */
module io.tidemark.core {
  requires static org.jspecify;

  exports io.tidemark.core;
  exports io.tidemark.core.merge;
  exports io.tidemark.core.partition;
}
