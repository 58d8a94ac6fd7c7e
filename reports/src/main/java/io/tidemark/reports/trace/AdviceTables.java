package io.tidemark.reports.trace;

import io.tidemark.reports.table.Table;
import io.tidemark.reports.table.Text;
import io.tidemark.workloads.advise.Advice;
import io.tidemark.workloads.advise.Advice.Bound;
import io.tidemark.workloads.advise.EngineAdvice;
import io.tidemark.workloads.advise.EngineAdvice.Choice;
import io.tidemark.workloads.advise.EngineAdvice.IdleChoice;
import io.tidemark.workloads.replay.ResultDelay;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tables of advise. */
record AdviceTables(Advice advice, Fit fit) {

  Table bounds() {
    return fit.engine().map(this::losses).orElseGet(this::lateRecords);
  }

  Optional<Table> idleTimeouts() {
    return fit.engine().filter(engine -> !engine.idleTimeouts().isEmpty()).map(this::idleTimeouts);
  }

  Optional<Table> stretches() {
    List<Long> bounds = fit.trust().stretchBounds();
    List<List<String>> rows =
        IntStream.range(0, bounds.size())
            .mapToObj(
                i ->
                    List.of(
                        Text.count(i + 1),
                        Text.count(advice.records() * i / bounds.size() + 1),
                        bounds.get(i) == Long.MAX_VALUE ? Text.NONE : Text.count(bounds.get(i))))
            .toList();
    List<String> header = List.of("stretch", "first record", "least bound, ms");
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(new Table("stretches", "The bound for each stretch", header, rows));
  }

  private Table lateRecords() {
    return new Table(
        "bounds",
        "Late records by bound",
        List.of("maxLateness", "late", "share", "note"),
        Stream.of(advice.roundBounds().stream(), Stream.of(advice.bound()), fit.today().stream())
            .flatMap(some -> some)
            .distinct()
            .sorted(Comparator.comparingLong(Bound::maxLatenessMillis))
            .map(
                bound ->
                    List.of(
                        Spans.exact(bound.maxLatenessMillis()),
                        Text.count(bound.late()),
                        Spans.share(bound.late(), advice.records()),
                        note(bound.maxLatenessMillis())
                            .orElse(bound.late() == 0 ? "greatest disorder" : "")))
            .toList());
  }

  private Table losses(EngineAdvice engine) {
    return new Table(
        "bounds",
        "Loss and delay by bound" + (engine.sampled() ? "; other delays from sampled keys" : ""),
        List.of("bound", "lost", "share", "delay p50, ms", "delay p99, ms", "note"),
        engine.bounds().stream()
            .map(
                choice ->
                    List.of(
                        Spans.exact(choice.maxLatenessMillis()),
                        Text.count(choice.lost()),
                        Spans.share(choice.lost(), advice.records()),
                        count(choice.delay().map(ResultDelay::p50Millis)),
                        count(choice.delay().map(ResultDelay::p99Millis)),
                        note(choice.maxLatenessMillis()).orElse("")))
            .toList());
  }

  private Table idleTimeouts(EngineAdvice engine) {
    return new Table(
        "idle-timeouts",
        "What an idle timeout gains and loses" + (engine.sampled() ? ", from sampled keys" : ""),
        List.of(
            "idle timeout",
            "lost at " + Spans.exact(fit.millis()),
            "its own bound, ms",
            "lost",
            "windows closed",
            "delay p50, ms",
            "delay p99, ms",
            "note"),
        engine.idleTimeouts().stream().map(AdviceTables::row).toList());
  }

  private static List<String> row(IdleChoice idle) {
    Optional<Choice> choice = idle.meeting();
    Optional<ResultDelay> delay = idle.delay();
    return List.of(
        idle.idleTimeoutMillis() == 0 ? "none" : Spans.exact(idle.idleTimeoutMillis()),
        Text.count(idle.lostAtAdvised()),
        count(choice.map(Choice::maxLatenessMillis)),
        count(choice.map(Choice::lost)),
        Text.count(idle.windowsClosed()),
        count(delay.map(ResultDelay::p50Millis)),
        count(delay.map(ResultDelay::p99Millis)),
        idle.best() && delay.isPresent() ? "best" : "");
  }

  private Optional<String> note(long millis) {
    if (millis == fit.millis() && fit.meetsTarget()) {
      return Optional.of("advised");
    }
    return fit.today().filter(today -> today.maxLatenessMillis() == millis).map(today -> "today");
  }

  private static String count(Optional<Long> figure) {
    return figure.map(value -> Text.count(value)).orElse(Text.NONE);
  }
}
