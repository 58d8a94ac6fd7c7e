package io.tidemark.conformance;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/**
 * A breach, with the case that shows it.
 *
 * @param origin the case in which it was first seen, or empty if it belongs to none
 * @param notSmallest why the case is not a smallest one, or empty
 */
public record Violation(
    Breach breach,
    String origin,
    List<String> steps,
    List<ObjectNode> requests,
    String notSmallest) {

  /** Returns a violation outside any case. */
  public static Violation of(Breach breach) {
    return new Violation(breach, "", List.of(), List.of(), "");
  }

  static Violation of(Failing<? extends Script<?>> failing, String origin, String notSmallest) {
    Script<?> script = failing.script();
    List<ObjectNode> requests = script.requests();
    for (int i = 0; i < requests.size(); i++) {
      requests.get(i).put("seq", i + 1);
    }
    return new Violation(failing.breach(), origin, script.words(), requests, notSmallest);
  }
}
