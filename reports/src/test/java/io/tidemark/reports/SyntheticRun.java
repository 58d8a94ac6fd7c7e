package io.tidemark.reports;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.reports.results.ResultFiles;
import io.tidemark.reports.results.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;

/** Builds a results.json with known true costs and seeded noise. None of it was measured. */
public final class SyntheticRun {
  public static final ObjectMapper JSON = new ObjectMapper();
  public static final List<String> SUBJECTS =
      List.of(
          "per-record",
          "batch-max",
          "sampled",
          "epoch",
          "conditional",
          "exact",
          "flink",
          "jet",
          "floor");

  /** Nanoseconds a record, in the order of the subjects. A batch costs 10 ns more. */
  private static final double[] PER_RECORD = {2.4, 0.35, 0.25, 0.33, 0.9, 0.4, 0.85, 3, 0.2};

  private static final List<String> MERGERS = List.of("buffered", "tournament", "flink", "jet");
  private static final List<String> WORKLOADS = List.of("steady", "jitter", "backfill");

  public final ObjectNode root = JSON.createObjectNode();
  private final Random random;
  private double noise = 0.03;
  private int forks = 5;

  public SyntheticRun(long seed) {
    random = new Random(seed);
    root.put("formatVersion", 1).put("profile", "quick").put("startedAt", "2026-01-01T00:00:00Z");
    root.put("durationSeconds", 300.0);
    root.putObject("environment")
        .put("cpu", "Test CPU")
        .put("cores", 2)
        .put("memoryBytes", 1L << 33)
        .put("os", "Test OS")
        .put("arch", "amd64")
        .put("jdk", "17")
        .put("jvm", "Test VM")
        .put("kernel", "vector")
        .put("vectorBits", 256);
    List.of("benchmarks", "fidelity", "operations", "flameGraphs", "notes").forEach(root::putArray);
  }

  public SyntheticRun noise(double share) {
    noise = share;
    return this;
  }

  public SyntheticRun forks(int count) {
    forks = count;
    return this;
  }

  /** The 62 cells of the quick profile. */
  public SyntheticRun quickGrid() {
    for (int size : new int[] {10, 100, 1000, 10_000}) {
      slice(size, 1, "lateRate=0.01");
    }
    slice(1000, 0.9, "lateRate=0");
    slice(1000, 1.5, "lateRate=0.1");
    return mergers("round-robin", 16, 1024);
  }

  /** Every kind of cell that the full profile has. */
  public SyntheticRun fullGrid() {
    quickGrid().mergers("round-robin", 2, 128, 16_384).mergers("stalled", 2, 16, 128, 1024);
    slice(1, 1, "lateRate=0.01");
    slice(100_000, 1, "lateRate=0.01");
    slice(1000, 3, "lateRate=0.5");
    for (String change :
        List.of(
            "workload=jitter",
            "workload=heavy-tail",
            "workload=backfill",
            "form=objects",
            "minAdvance=0")) {
      slice(1000, 2, change);
    }
    cell("BatchCostBenchmark", 1200, "strategy=exact", "kernel=scalar");
    ObjectNode sampled = cell("BatchCostBenchmark", 450, "strategy=exact").put("mode", "sample");
    sampled.putArray("p50").add(430).add(440);
    sampled.putArray("p99").add(900).add(950);
    for (int i = 0; i < 3; i++) {
      String strategy = "strategy=" + SUBJECTS.get(i);
      cell("ContentionBenchmark", 1000 * PER_RECORD[i], strategy, "sharing=alone");
      cell(
          "ContentionBenchmark",
          (i == 0 ? 9000 : 1100) * PER_RECORD[i],
          strategy,
          "sharing=shared");
      cell("ContentionBenchmark", 1000 * PER_RECORD[i], strategy, "sharing=adjacent");
      for (int work : new int[] {0, 1, 100, 200}) {
        cell(
            "PipelineBenchmark",
            1e6 * work + 2e4 + 1000 * PER_RECORD[i],
            strategy,
            "workMicros=" + work);
      }
    }
    for (int size : new int[] {1000, 4_000_000}) {
      cell("PassesBenchmark", 0.4 * size, "passes=one", "batchSize=" + size);
      cell("PassesBenchmark", (size > 1000 ? 0.8 : 0.38) * size, "passes=two", "batchSize=" + size);
    }
    return this;
  }

  /** Adds a cell with this true cost. Parameters are written name=value. */
  public ObjectNode cell(String benchmark, double nanos, String... params) {
    ObjectNode cell = root.withArray("benchmarks").addObject();
    cell.put("benchmark", benchmark).put("mode", "avgt").put("unit", "ns/op").put("threads", 1);
    ObjectNode named = cell.putObject("params");
    for (String param : params) {
      named.put(param.substring(0, param.indexOf('=')), param.substring(param.indexOf('=') + 1));
    }
    cell.putArray("forks");
    for (int fork = 0; fork < forks; fork++) {
      double score = nanos * Math.exp(noise * random.nextGaussian());
      cell.withArray("forks").addArray().add(score * 0.999).add(score * 1.001);
      cell.withArray("allocatedBytes").add(2.3);
    }
    return cell.put("lapBytes", 2.0);
  }

  /** Replays in which only per-record and exact are always right, with counts to match. */
  public SyntheticRun fidelity() {
    for (String workload : WORKLOADS) {
      for (int size : new int[] {10, 1000, 100_000}) {
        replay(workload, size, 0.01);
      }
      replay(workload, 1000, 0.001);
    }
    operations("per-record", 1000, 2000, 3010);
    operations("batch-max", 1, 2, 4);
    operations("sampled", 1, 2, 4);
    ObjectNode example =
        root.putObject("counterexample").put("maxLatenessMillis", 0).put("minAdvanceMillis", 0);
    example.putArray("times").add(0).add(1);
    example.putArray("perRecordLate");
    example.putArray("batchMaxLate").add(0);
    return this;
  }

  /** Adds a stream on which the variants have their typical faults. */
  public void replay(String workload, int size, double rate) {
    int records = 1_000_000;
    long late = Math.round(records * rate);
    ObjectNode stream = root.withArray("fidelity").addObject();
    stream.put("workload", workload).put("batchSize", size).put("lateRate", rate);
    stream.put("records", records).put("outOfOrder", late);
    for (String name : SUBJECTS.subList(0, 8)) {
      boolean spansBound = size > 60_000 || (workload.equals("backfill") && size > 10);
      long extra = name.equals("batch-max") && spansBound ? 400_000 : 0;
      long missed =
          switch (name) {
            case "per-record", "exact", "batch-max" -> 0;
            case "sampled" -> late * 9 / 10;
            default -> late / 50;
          };
      int lag = name.equals("conditional") ? 25 : 0;
      stream
          .withArray("strategies")
          .addObject()
          .put("name", name)
          .put("late", late + extra - missed)
          .put("extraLate", extra)
          .put("missedLate", missed)
          .put("wronglyLate", extra)
          .put("updates", 20_000)
          .put("advances", 10_000)
          .put("batches", records / size)
          .put("lagMeanMillis", lag)
          .put("lagP99Millis", 2 * lag)
          .put("lagMaxMillis", 4 * lag)
          .put("detectionDelayMaxMillis", size == 10 ? 20 : 0);
    }
  }

  /** A stress run whose relaxed control broke this many times. */
  public SyntheticRun stress(int violations) {
    ObjectNode stress =
        root.putObject("stress")
            .put("formatVersion", 1)
            .put("mode", "short")
            .put("status", "passed")
            .put("finishedAt", "2026-01-01T00:00:00Z")
            .put("jdk", "17")
            .put("arch", "amd64")
            .put("cores", 2);
    stress.putArray("problems");
    for (boolean control : new boolean[] {false, true}) {
      stress
          .withArray("tests")
          .addObject()
          .put("name", control ? "RelaxedUpdates" : "Updates")
          .put("description", "Two updates race.")
          .put("control", control)
          .put("samples", 1000)
          .put("violations", control ? violations : 0)
          .put("passed", !control || violations > 0);
    }
    return this;
  }

  /** Multiplies the scores of the cells that match. */
  public SyntheticRun slow(double factor, Predicate<JsonNode> which) {
    for (JsonNode cell : root.get("benchmarks")) {
      if (which.test(cell)) {
        for (JsonNode fork : cell.get("forks")) {
          for (int i = 0; i < fork.size(); i++) {
            ((ArrayNode) fork).set(i, factor * fork.get(i).asDouble());
          }
        }
      }
    }
    return this;
  }

  /** One strategy's entry in the nth replay. */
  public ObjectNode outcome(int replay, String strategy) {
    return (ObjectNode)
        root.get("fidelity").get(replay).get("strategies").get(SUBJECTS.indexOf(strategy));
  }

  /** Writes results.json into the folder and returns the folder. */
  public Path write(Path folder) throws IOException {
    Files.createDirectories(folder);
    JSON.writeValue(folder.resolve("results.json").toFile(), root);
    return folder;
  }

  public Results read(Path folder) throws IOException {
    return ResultFiles.read(write(folder));
  }

  private void slice(int size, double factor, String change) {
    for (int i = 0; i < SUBJECTS.size(); i++) {
      cell(
          "BatchCostBenchmark",
          10 + factor * size * PER_RECORD[i],
          "strategy=" + SUBJECTS.get(i),
          "batchSize=" + size,
          change);
    }
  }

  private SyntheticRun mergers(String order, int... sizes) {
    for (int inputs : sizes) {
      double depth = Math.log(inputs);
      double[] costs = {20 * depth, 3 * depth, 15 * depth, 0.6 * inputs};
      for (int i = 0; i < costs.length; i++) {
        cell(
            "MergeBenchmark",
            costs[i],
            "merger=" + MERGERS.get(i),
            "inputs=" + inputs,
            "order=" + order);
      }
    }
    return this;
  }

  private void operations(String strategy, int updates, int calls, int atomics) {
    root.withArray("operations")
        .addObject()
        .put("strategy", strategy)
        .put("updates", updates)
        .put("advances", Math.min(updates, 9.9))
        .put("managerCalls", calls)
        .put("atomicOperations", atomics)
        .put("readModifyWrites", 1);
  }
}
