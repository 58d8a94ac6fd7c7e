package io.tidemark.core.merge;

import static io.tidemark.core.EventTime.NO_TIME;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The rules of merging, written as plainly as they can be. */
final class PlainScan {
  final Map<String, Long> latest = new LinkedHashMap<>();
  final Set<String> idle = new HashSet<>();
  long output = NO_TIME;

  List<String> active() {
    return latest.keySet().stream().filter(id -> !idle.contains(id)).toList();
  }

  long target() {
    return active().isEmpty()
        ? latest.values().stream().reduce(NO_TIME, Math::max)
        : active().stream().map(latest::get).reduce(Long.MAX_VALUE, Math::min);
  }

  long emit() {
    if (target() <= output) {
      return NO_TIME;
    }
    output = target();
    return output;
  }
}
