package io.tidemark.jmh.results;

import java.util.Comparator;
import java.util.List;

/** The names in result files that both the run and the report give a meaning to. */
public final class Names {
  public static final String REFERENCE = "per-record";
  public static final String EXACT = "exact";
  public static final String BATCH_MAX = "batch-max";
  public static final String SAMPLED = "sampled";
  public static final String EPOCH = "epoch";
  public static final String CONDITIONAL = "conditional";
  public static final String FLOOR = "floor";
  public static final String FLINK = "flink";
  public static final List<String> PEERS = List.of(FLINK, "jet");
  public static final String REFERENCE_MERGER = "buffered";
  public static final String TOURNAMENT = "tournament";

  public static final String BATCH_COST = "BatchCostBenchmark";
  public static final String CONTENTION = "ContentionBenchmark";
  public static final String PASSES = "PassesBenchmark";
  public static final String MERGE = "MergeBenchmark";
  public static final String PIPELINE = "PipelineBenchmark";

  public static final String BATCH_SIZE = "batchSize";
  public static final String LATE_RATE = "lateRate";
  public static final String WORKLOAD = "workload";
  public static final String FORM = "form";
  public static final String KERNEL = "kernel";
  public static final String MIN_ADVANCE = "minAdvance";
  public static final String TRACE = "trace";

  /** The parameters that say who is measured. The others say under which conditions. */
  public static final List<String> SUBJECT_PARAMS = List.of("strategy", "merger", "passes");

  /** References first, then the other strategies as they come, then the peers and the floor. */
  public static final Comparator<String> ORDER =
      Comparator.comparingInt(
          name -> {
            if (name.equals(REFERENCE) || name.equals(REFERENCE_MERGER)) {
              return -2;
            }
            return name.equals(FLOOR) ? PEERS.size() : PEERS.indexOf(name);
          });

  private Names() {}

  /** Whether this is a reference or a peer, which Tidemark's own subjects are measured against. */
  public static boolean isYardstick(String subject) {
    return subject.equals(REFERENCE) || subject.equals(REFERENCE_MERGER) || PEERS.contains(subject);
  }
}
