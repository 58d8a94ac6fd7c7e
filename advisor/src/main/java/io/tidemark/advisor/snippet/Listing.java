package io.tidemark.advisor.snippet;

import static java.util.stream.Collectors.joining;

import io.tidemark.traces.column.TraceColumn.Origin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A snippet being written: its title, what it assumes, its imports and its code. */
final class Listing {
  private static final int COMMENT_WIDTH = 96;

  private final Language language;
  private final List<String> head = new ArrayList<>();
  private final Set<String> imports = new TreeSet<>();
  private final List<String> body = new ArrayList<>();

  Listing(Language language, String title) {
    this.language = language;
    head.add(language.commentMark + " " + title);
  }

  /** Every text of the user's must pass through this, or a target's own quoting. */
  String quote(String text) {
    return language.quote(text);
  }

  /** No sentence may have a semicolon, at which some SQL tools cut. */
  void assume(String sentence, Object... values) {
    if (head.size() == 1) {
      head.add(language.commentMark + " Assumes:");
    }
    wrap(head, " - ", "   ", fill(sentence, values));
  }

  void comment(String sentence, Object... values) {
    wrap(body, " ", " ", fill(sentence, values));
  }

  /** Imports Java classes of one package. */
  void use(String javaPackage, String... classes) {
    for (String name : classes) {
      imports.add("import " + javaPackage + "." + name + ";");
    }
  }

  void code(String lines, Object... values) {
    Collections.addAll(body, fill(lines, values).stripTrailing().split("\n", -1));
  }

  /** A Java expression. */
  String duration(long millis) {
    use("java.time", "Duration");
    return "Duration.ofMillis(" + number(millis) + ")";
  }

  /** A Java literal. */
  static String number(long value) {
    return value == (int) value ? Long.toString(value) : value + "L";
  }

  String text() {
    List<String> lines = new ArrayList<>(head);
    if (!imports.isEmpty()) {
      lines.addAll(imports);
      lines.add("");
    }
    lines.addAll(body);
    return String.join("\n", lines);
  }

  private void wrap(List<String> lines, String firstIndent, String indent, String sentence) {
    String start = language.commentMark + firstIndent;
    String rest = sentence;
    while (start.length() + rest.length() > COMMENT_WIDTH) {
      int space = rest.lastIndexOf(' ', COMMENT_WIDTH - start.length());
      int cut = space > 0 ? space : rest.indexOf(' ', 1);
      if (cut < 0) {
        break;
      }
      lines.add(start + rest.substring(0, cut));
      rest = rest.substring(cut + 1);
      start = language.commentMark + indent;
    }
    lines.add(start + rest);
  }

  /** A Java expression. */
  String list(List<String> texts) {
    use("java.util", "List");
    return texts.stream().map(this::quote).collect(joining(", ", "List.of(", ")"));
  }

  /** Without values it is no template, and may hold a user's percent sign. */
  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not worth a dependency.
  private static String fill(String text, Object... values) {
    return values.length == 0 ? text : text.formatted(values);
  }

  void assumeTimes(AdvisedJob job, TimeField time, @Nullable TimeField arrival) {
    if (job.inputs().size() > 1) {
      assume(
          "This is for one of your %d inputs. Give each the same settings, and join or unite them after their watermarks.",
          job.inputs().size());
    }
    if (time.path().inElements()) {
      assume("Each element of the array that holds the times has become a record.");
    }
    if (time.path().origin() == Origin.KAFKA_VALUE) {
      assume("The fields of the Kafka payload are the fields of a record.");
    }
    assume("The event time is " + time.describe(this) + ". A record without one is in no window.");
    if (!job.guards().isEmpty()) {
      assume(
          "Records from a wrong clock may be set aside. The code treats them as without a time.");
    }
    if (arrival != null) {
      assume("The arrival time is " + arrival.describe(this) + ".");
    } else if (job.guardsByArrival()) {
      assume(
          "The clock of the job stands for the arrival time. In a backlog it is later, so a guard then sets fewer times aside as ahead, and more as behind.");
    }
  }

  void assumeKey(AdvisedJob job) {
    FieldPath key = job.key();
    if (job.windows() != null) {
      assume(
          key == null
              ? "All records have one key. If they do not, advise with --key-column."
              : "The key is " + key.describe(this) + ".");
    }
  }

  /** {@code share} is the engine's word for the part of its input that has a watermark. */
  void assumePartitions(AdvisedJob job, String share) {
    FieldPath partition = job.partition();
    if (partition == null) {
      assume("The source has one %s. If it has more, advise with --partition-column.", share);
    } else {
      assume("The values of %s are the %ss of the source.", partition.describe(this), share);
    }
  }
}
