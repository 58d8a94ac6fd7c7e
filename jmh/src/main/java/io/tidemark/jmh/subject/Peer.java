package io.tidemark.jmh.subject;

import io.tidemark.core.BatchStrategy;

/** Another engine's watermark generator, with a plain loop of ours that judges records by it. */
interface Peer extends BatchStrategy {
  /** Returns the least time that the peer would not call late, or NO_TIME before any record. */
  long watermark();
}
