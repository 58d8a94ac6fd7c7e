/** The watermark manager, the reference strategy and merger, and the partition pipeline. */
@SuppressWarnings("opens") // javac takes a package with only resources for an empty one.
module io.tidemark.core {
  requires static org.jspecify;

  exports io.tidemark.core;
  exports io.tidemark.core.block;
  exports io.tidemark.core.merge;
  exports io.tidemark.core.partition;
  exports io.tidemark.core.text;

  // The test vectors, which users read in their own tests.
  opens io.tidemark.core.conformance;
}
