package io.tidemark.reports.cli;

import static io.tidemark.reports.cli.Failures.require;

import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.traces.source.Selection;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that leave rows out. */
final class SelectionOptions {
  private static final Pattern CONDITION = Pattern.compile("(.+?)(!?)==?(.*)");

  @Option(
      names = "--where",
      paramLabel = "C=V",
      description =
          "Reads only the rows with this value in a column, or with C!=V only the others. May be repeated.")
  private List<String> where = new ArrayList<>();

  @Option(
      names = "--since",
      paramLabel = "T",
      description =
          "Starts with what arrived this long ago, such as 2h, or at a moment such as 2026-06-01T10:00Z.")
  private @Nullable String since;

  @Option(names = "--until", paramLabel = "T", description = "Ends before that, likewise.")
  private @Nullable String until;

  Selection selection(@Nullable ZoneId zone) {
    Instant now = Instant.now();
    ZoneId local = zone == null ? ZoneOffset.UTC : zone;
    Instant start = since == null ? null : moment("--since", since, now, local);
    require(!now.equals(start), "--since must be at least 1ms; leave it out to read all");
    return new Selection(
        where.stream().map(SelectionOptions::condition).toList(),
        start,
        until == null ? null : moment("--until", until, now, local));
  }

  private static Selection.Condition condition(String text) {
    Matcher parts = CONDITION.matcher(text);
    require(
        parts.matches(), "--where " + Text.quote(text) + " is not COLUMN=VALUE or COLUMN!=VALUE");
    return new Selection.Condition(
        parts.group(1).strip(), parts.group(2).isEmpty(), parts.group(3).strip());
  }

  private static Instant moment(String option, String text, Instant now, ZoneId zone) {
    try {
      if (!text.matches("\\d{4}-.*")) {
        return now.minus(Durations.parse(text));
      }
      String iso = text.matches("[\\d-]+") ? text + "T00:00" : text.replaceFirst(" ", "T");
      TemporalAccessor parsed =
          DateTimeFormatter.ISO_DATE_TIME.parseBest(iso, OffsetDateTime::from, LocalDateTime::from);
      return Instant.from(parsed instanceof LocalDateTime time ? time.atZone(zone) : parsed);
    } catch (DateTimeException | IllegalArgumentException e) {
      throw new IllegalArgumentException(
          option
              + " "
              + Text.quote(text)
              + " is no duration or moment; write one such as 2h, 2026-06-01 or 2026-06-01T10:00:00Z",
          e);
    }
  }
}
