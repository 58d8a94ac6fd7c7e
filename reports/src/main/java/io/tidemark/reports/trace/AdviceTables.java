package io.tidemark.reports.trace;

import io.tidemark.advisor.Setting;
import io.tidemark.advisor.Setting.Choice;
import io.tidemark.advisor.Setting.IdleChoice;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.reports.table.Table;
import io.tidemark.simulator.ResultDelay;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** The tables of advise. */
record AdviceTables(Setting setting, OptionalLong today, long records) {
  Table bounds() {
    boolean windowed = setting.job().windows() != null;
    List<List<String>> rows = new ArrayList<>();
    for (Choice choice : setting.bounds()) {
      List<String> row = new ArrayList<>();
      row.add(Durations.exact(choice.maxLatenessMillis()));
      row.add(Text.count(choice.lost()));
      row.add(Text.share(choice.lost(), records));
      if (windowed) {
        row.add(count(choice.delay().map(ResultDelay::p50Millis)));
        row.add(count(choice.delay().map(ResultDelay::p99Millis)));
      }
      row.add(
          note(choice.maxLatenessMillis())
              .orElse(!setting.job().drops() && choice.lost() == 0 ? "greatest disorder" : ""));
      rows.add(row);
    }
    return windowed
        ? new Table(
            "bounds",
            "Loss, live or catching up, and delay by bound"
                + (setting.sampled() ? "; other delays from sampled keys" : ""),
            List.of("bound", "lost", "share", "delay p50, ms", "delay p99, ms", "note"),
            rows)
        : new Table(
            "bounds",
            setting.job().drops() ? "Loss by bound" : "Late records by bound",
            setting.job().drops()
                ? List.of("bound", "lost", "share", "note")
                : List.of("maxLateness", "late", "share", "note"),
            rows);
  }

  Table stretches() {
    List<Long> bounds = setting.trust().stretchBounds();
    return new Table(
        "stretches",
        "The bound for each stretch",
        List.of("stretch", "first record", "least bound, ms"),
        IntStream.range(0, bounds.size())
            .mapToObj(
                i ->
                    List.of(
                        Text.count(i + 1),
                        Text.count(records * i / bounds.size() + 1),
                        bounds.get(i) == Long.MAX_VALUE ? Text.NONE : Text.count(bounds.get(i))))
            .toList());
  }

  Table idleTimeouts() {
    return new Table(
        "idle-timeouts",
        "What an idle timeout gains and loses" + (setting.sampled() ? ", from sampled keys" : ""),
        List.of(
            "idle timeout",
            "lost at " + Durations.exact(setting.job().boundMillis()),
            "its own bound, ms",
            "lost",
            "windows closed",
            "delay p50, ms",
            "delay p99, ms",
            "note"),
        setting.idleTimeouts().stream().map(AdviceTables::row).toList());
  }

  private static List<String> row(IdleChoice idle) {
    Optional<Choice> choice = idle.meeting();
    Optional<ResultDelay> delay = idle.delay();
    return List.of(
        idle.idleTimeoutMillis() == 0 ? "none" : Durations.exact(idle.idleTimeoutMillis()),
        Text.count(idle.lostAtAdvised()),
        count(choice.map(Choice::maxLatenessMillis)),
        count(choice.map(Choice::lost)),
        Text.count(idle.windowsClosed()),
        count(delay.map(ResultDelay::p50Millis)),
        count(delay.map(ResultDelay::p99Millis)),
        idle.best() && delay.isPresent() ? "best" : "");
  }

  private Optional<String> note(long millis) {
    if (millis == setting.job().boundMillis()) {
      return Optional.of("advised");
    }
    return today.equals(OptionalLong.of(millis)) ? Optional.of("today") : Optional.empty();
  }

  private static String count(Optional<Long> figure) {
    return figure.map(value -> Text.count(value)).orElse(Text.NONE);
  }
}
