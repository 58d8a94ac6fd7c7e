package io.tidemark.conformance.manager;

/** Follows one case, and throws a breach at the first answer that is wrong. */
interface ManagerJudge {
  void judge(ManagerStep step, ManagerAnswer actual);
}
