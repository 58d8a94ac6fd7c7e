package io.tidemark.conformance;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.conformance.CheckResult.Part;
import io.tidemark.conformance.CheckResult.Violation;
import io.tidemark.conformance.ManagerStep.Answer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The whole check of an engine: its greeting, each part that it supports, and its exit. */
public final class EngineCheck {
  private static final int VERSION = 1;
  private static final List<String> PARTS = List.of(ManagerExaminer.PART, MergerExaminer.PART);

  private final List<String> command;
  private final Search search;
  private Child child;

  private EngineCheck(List<String> command, Search search) {
    this.command = command;
    this.search = search;
    this.child = new Child(command, search.timeout());
  }

  /**
   * Checks the engine that a command starts. No process of it is left when this returns.
   *
   * @param heldTo as in {@link CheckResult}; it applies to the manager
   * @throws java.io.UncheckedIOException if the command cannot be started
   */
  public static CheckResult run(String name, List<String> command, String heldTo, Search search) {
    List<Part> parts = new ArrayList<>();
    List<String> unsupported = new ArrayList<>();
    String stage = "hello";
    EngineCheck engine = new EngineCheck(command, search);
    try {
      List<String> supported = engine.greet();
      for (String part : PARTS) {
        if (!supported.contains(part)) {
          unsupported.add(part);
        } else if (parts.stream().noneMatch(EngineCheck::misbehaved)) {
          parts.add(
              part.equals(ManagerExaminer.PART)
                  ? new ManagerExaminer(engine::startManager, heldTo).check(search, false)
                  : new MergerExaminer(engine::startMerger).check(search));
        }
      }
      stage = "exit";
      if (parts.stream().noneMatch(EngineCheck::misbehaved) && !engine.child.isClosed()) {
        engine.child.finish();
      }
    } catch (Breach breach) {
      parts.add(Part.failed(stage, breach));
    } finally {
      engine.child.close();
    }
    return new CheckResult(name, heldTo, parts, unsupported, List.of(), true);
  }

  /** Such a child would only hang or die again in the next part. */
  private static boolean misbehaved(Part part) {
    Violation violation = part.violation();
    return violation != null && violation.breach().rule.isAboutConduct();
  }

  /** Returns the parts that the child supports. */
  private List<String> greet() {
    ObjectNode hello = JsonNodeFactory.instance.objectNode().put("op", "hello");
    return child.ask(hello.put("protocol", VERSION), reply -> reply.supported(VERSION, PARTS));
  }

  /** Starts a case, with a new child if the last one was ended. */
  private void begin(ObjectNode request) {
    if (child.isClosed()) {
      child = new Child(command, search.timeout());
      greet();
    }
    child.ask(request, reply -> true);
  }

  private Function<ManagerStep, Answer> startManager(ManagerSetup setup) {
    begin(setup.request());
    return step -> child.ask(step.request(), reply -> reply.ofAManager(step));
  }

  private Function<MergerScript.Step, MergerExaminer.Answer> startMerger(List<String> ids) {
    begin(MergerScript.request(ids));
    return step -> child.ask(step.request(), Reply::ofAMerger);
  }
}
