package io.tidemark.conformance;

import java.util.List;

/**
 * How the check of one strategy or engine went.
 *
 * @param unsupported the parts that the subject says it does not have
 * @param speaksProtocol whether a case can be sent to the subject as requests
 */
public record CheckResult(
    String subject,
    boolean approximate,
    List<PartResult> parts,
    List<String> unsupported,
    List<String> warnings,
    boolean speaksProtocol) {

  /** Returns whether no rule was broken. */
  public boolean passed() {
    return parts.stream().allMatch(PartResult::passed);
  }
}
