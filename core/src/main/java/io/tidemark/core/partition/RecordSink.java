package io.tidemark.core.partition;

/**
 * Receives records from a {@link Coordinator}. Each partition calls it from its own thread, one
 * record at a time and in order; different partitions call it at the same time.
 *
 * @param <T> the type of the records
 */
@FunctionalInterface
public interface RecordSink<T> {
  /**
   * Takes a record, which counts as delivered once this returns.
   *
   * @throws Exception to fail the coordinator
   */
  void accept(int partition, T record) throws Exception;
}
