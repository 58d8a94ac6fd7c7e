package io.tidemark.conformance.merger;

import static io.tidemark.core.EventTime.NO_TIME;

import io.tidemark.core.merge.BufferedWatermarks;
import io.tidemark.core.merge.WatermarkMerger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The reference merger, and what it does not tell: each input's state. */
final class MergerReference {
  private final WatermarkMerger<String> merger;
  private final Map<String, Long> latest = new HashMap<>();
  private final Set<String> idle = new HashSet<>();
  private final Set<Long> sent = new HashSet<>();
  private boolean sawRefusal;
  private boolean sawLowerWatermark;

  MergerReference(List<String> ids) {
    merger = BufferedWatermarks.withIds(ids);
  }

  MergerAnswer apply(MergerStep step) {
    long emits;
    try {
      emits =
          switch (step.op()) {
            case WATERMARK -> merger.handleWatermark(step.id(), step.value());
            case IDLE -> merger.markIdle(step.id());
            case ACTIVE -> merger.markActive(step.id());
            case ADD -> merger.addBuffers(step.ids());
            case REMOVE -> merger.removeBuffers(step.ids());
            case CLEAR -> merger.clear();
          };
    } catch (IllegalArgumentException e) {
      sawRefusal = true;
      return new MergerAnswer(true, NO_TIME, merger.isIdle(), merger.holdingBack());
    }
    note(step);
    return new MergerAnswer(false, emits, merger.isIdle(), merger.holdingBack());
  }

  private void note(MergerStep step) {
    switch (step.op()) {
      case WATERMARK -> {
        idle.remove(step.id());
        sent.add(step.value());
        sawLowerWatermark |= latest.merge(step.id(), step.value(), Math::max) > step.value();
      }
      case IDLE -> idle.add(step.id());
      case ACTIVE -> idle.remove(step.id());
      case ADD, REMOVE -> {
        step.ids().forEach(idle::remove);
        step.ids().forEach(latest::remove);
      }
      case CLEAR -> {
        idle.clear();
        latest.clear();
      }
    }
  }

  long output() {
    return merger.currentWatermark();
  }

  /** Every input that may be named as holding the output back. */
  List<String> holders() {
    long least = merger.holdingBack().map(this::latestOf).orElse(NO_TIME);
    return merger.ids().stream().filter(id -> !idle.contains(id) && latestOf(id) == least).toList();
  }

  boolean wasSent(long watermark) {
    return sent.contains(watermark);
  }

  boolean sawRefusal() {
    return sawRefusal;
  }

  boolean sawLowerWatermark() {
    return sawLowerWatermark;
  }

  private long latestOf(String id) {
    return latest.getOrDefault(id, NO_TIME);
  }
}
