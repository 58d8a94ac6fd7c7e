package io.tidemark.jcstress.gate;

import org.openjdk.jcstress.infra.TestInfo;
import org.openjdk.jcstress.infra.runners.TestList;

/**
 * One scenario on one subject.
 *
 * @param control whether the subject is broken on purpose, so that the scenario must catch it
 */
record Check(Class<?> scenario, String subject, boolean control) {
  String name() {
    return scenario.getSimpleName() + "/" + subject;
  }

  /** Returns what JCStress's annotation processor recorded of the scenario. */
  TestInfo info() {
    return TestList.getInfo(scenario.getName());
  }
}
