package io.tidemark.conformance.child;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.conformance.Breach;
import io.tidemark.conformance.manager.ManagerAnswer;
import io.tidemark.conformance.manager.ManagerExaminer;
import io.tidemark.conformance.manager.ManagerSetup;
import io.tidemark.conformance.manager.ManagerStep;
import io.tidemark.conformance.merger.MergerAnswer;
import io.tidemark.conformance.merger.MergerExaminer;
import io.tidemark.conformance.merger.MergerScript;
import io.tidemark.conformance.merger.MergerStep;
import io.tidemark.core.WatermarkMetrics;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Our side of the protocol. A child that was ended is started anew when the next case needs it. */
final class Conversation implements AutoCloseable {
  static final List<String> PARTS = List.of(ManagerExaminer.PART, MergerExaminer.PART);

  private static final int VERSION = 1;

  private final List<String> command;
  private final Duration timeout;
  private @Nullable Child child;
  private long seq;

  Conversation(List<String> command, Duration timeout) {
    this.command = command;
    this.timeout = timeout;
  }

  /** Starts a child, and returns the parts that it supports. */
  List<String> greet() {
    try {
      child = new Child(command, timeout);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    seq = 0;
    return ask(
        JsonNodeFactory.instance.objectNode().put("op", "hello").put("protocol", VERSION),
        reply -> {
          reply.get("protocol", Integer.toString(VERSION), it -> it.intValue() == VERSION);
          return reply.someOf("supports", PARTS);
        });
  }

  Function<ManagerStep, ManagerAnswer> startManager(ManagerSetup setup) {
    begin(setup.request());
    return step -> ask(step.request(), reply -> managerAnswer(step, reply));
  }

  private static ManagerAnswer managerAnswer(ManagerStep step, Reply reply) {
    boolean batch = step.op() == ManagerStep.Op.BATCH;
    return new ManagerAnswer(
        batch ? reply.indexes("late", step.times().size()) : List.of(),
        new WatermarkMetrics(
            reply.time("watermark"),
            reply.time("lastEventTime"),
            reply.count("lateCount"),
            reply.count("droppedCount"),
            reply.count("futureCount")));
  }

  Function<MergerStep, MergerAnswer> startMerger(List<String> ids) {
    begin(MergerScript.request(ids));
    return step ->
        ask(
            step.request(),
            reply ->
                new MergerAnswer(
                    reply.optionalFlag("refused"),
                    reply.time("emits"),
                    reply.flag("idle"),
                    reply.id("holdingBack")));
  }

  /** Lets a child that is still running exit by itself. */
  void finish() {
    if (child != null) {
      child.finish();
    }
  }

  private void begin(ObjectNode request) {
    if (child == null) {
      greet();
    }
    ask(request, reply -> true);
  }

  private <T> T ask(ObjectNode request, Function<Reply, T> reader) {
    long number = seq++;
    try {
      return Objects.requireNonNull(child)
          .ask(
              request.put("seq", number).toString(), line -> reader.apply(new Reply(line, number)));
    } catch (Breach breach) {
      if (breach.rule().isAboutConduct()) {
        close();
      }
      throw breach;
    }
  }

  @Override
  public void close() {
    if (child != null) {
      child.close();
      child = null;
    }
  }
}
