package io.tidemark.conformance.child;

import io.tidemark.conformance.Breach;
import io.tidemark.conformance.CheckResult;
import io.tidemark.conformance.PartResult;
import io.tidemark.conformance.Search;
import io.tidemark.conformance.Violation;
import io.tidemark.conformance.manager.ManagerExaminer;
import io.tidemark.conformance.merger.MergerExaminer;
import java.util.ArrayList;
import java.util.List;

/** The whole check of an engine: its greeting, each part that it supports, and its exit. */
public final class EngineCheck {
  private EngineCheck() {}

  /**
   * Checks the engine that a command starts. No process of it is left when this returns.
   *
   * @throws java.io.UncheckedIOException if the command cannot be started
   */
  public static CheckResult run(String name, List<String> command, Search search) {
    List<PartResult> parts = new ArrayList<>();
    List<String> unsupported = new ArrayList<>();
    String stage = "hello";
    try (Conversation engine = new Conversation(command, search.timeout())) {
      List<String> supported = engine.greet();
      for (String part : Conversation.PARTS) {
        if (!supported.contains(part)) {
          unsupported.add(part);
        } else if (parts.stream().noneMatch(EngineCheck::misbehaved)) {
          parts.add(
              part.equals(ManagerExaminer.PART)
                  ? new ManagerExaminer(engine::startManager, false).checkEngine(search)
                  : MergerExaminer.check(search, engine::startMerger));
        }
      }
      stage = "exit";
      if (parts.stream().noneMatch(EngineCheck::misbehaved)) {
        engine.finish();
      }
    } catch (Breach breach) {
      parts.add(PartResult.failed(stage, breach));
    }
    return new CheckResult(name, false, parts, unsupported, List.of(), true);
  }

  /** Such a child would only hang or die again in the next part. */
  private static boolean misbehaved(PartResult part) {
    Violation violation = part.violation();
    return violation != null && violation.breach().rule().isAboutConduct();
  }
}
