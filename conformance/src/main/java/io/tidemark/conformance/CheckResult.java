package io.tidemark.conformance;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the check of one strategy or engine went.
 *
 * @param heldTo the built-in strategy whose answers were expected, or {@link #INVARIANTS}
 * @param unsupported the parts that the subject says it does not have
 * @param speaksProtocol whether a case can be sent to the subject as requests
 */
public record CheckResult(
    String subject,
    String heldTo,
    List<Part> parts,
    List<String> unsupported,
    List<String> warnings,
    boolean speaksProtocol) {
  /** In place of a strategy's name: only what is true of every strategy is expected. */
  public static final String INVARIANTS = "invariants";

  /** How one part of a check went, such as the manager's rules or the threads. */
  public record Part(String name, long casesPassed, @Nullable Violation violation) {
    /** Returns a part that failed outside any case. */
    public static Part failed(String name, Breach breach) {
      return new Part(name, 0, new Violation(breach, "", List.of(), List.of(), ""));
    }

    boolean passed() {
      return violation == null;
    }
  }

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
      String notSmallest) {}

  /** Returns whether no rule was broken. */
  public boolean passed() {
    return parts.stream().allMatch(Part::passed);
  }
}
