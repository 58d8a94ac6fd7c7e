package io.tidemark.traces.source;

import io.tidemark.core.text.Text;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the column that a user means. */
public final class ColumnNames {
  private static final Pattern IGNORED = Pattern.compile("^#|[\\s\\p{Z}\\p{Cf}_-]");
  private static final Pattern WORD_BREAK = Pattern.compile("[^A-Za-z]+|(?<=[a-z])(?=[A-Z])");
  private static final Pattern TIME_WORD =
      Pattern.compile("(?i)(event|date)?time(stamp)?|date|ts|at|when|epoch|created|updated");
  private static final Pattern TIME_HINT =
      Pattern.compile(
          "(?i).*(time|stamp).*|t|dt|unix|utc|[mun]?s(ec(ond)?s?)?|millis|micros|nanos");
  private static final Pattern ID_WORD =
      Pattern.compile(
          "(?i)[upgt]?id|no|nr|num(ber)?|key|seq(uence)?|offset|lsn|phone|tel|mobile|msisdn|imei"
              + "|isbn|ean|sku|code|hash|crc|account|size|bytes|count|amount");
  private static final Pattern CHANGE =
      Pattern.compile("(.*\\.)?(op|operation(type)?|changetype|eventname|type)");
  private static final int LISTED = 30;

  private ColumnNames() {}

  /** The columns that the options name, the time first. */
  public static Stream<String> namedIn(ReadOptions options) {
    return Stream.concat(
        Stream.of(
                options.timeColumn(),
                options.arrivalColumn(),
                options.partitionColumn(),
                options.keyColumn(),
                options.inputColumn())
            .filter(Objects::nonNull),
        options.selection().where().stream().map(Selection.Condition::column));
  }

  /** Whether two names agree but for case, spaces, underscores and hyphens. */
  public static boolean same(String a, String b) {
    return plain(a).equals(plain(b));
  }

  /** Whether a word of the name says that the column holds times. */
  public static boolean saysTime(String name) {
    return WORD_BREAK.splitAsStream(name).anyMatch(TIME_WORD.asMatchPredicate());
  }

  /** Whether the name at least suits a time, as that of a unit does. */
  public static boolean suitsTime(String name) {
    return saysTime(name) || WORD_BREAK.splitAsStream(name).anyMatch(TIME_HINT.asMatchPredicate());
  }

  /** Whether the name says that the column's numbers are something other than times. */
  public static boolean saysId(String name) {
    List<String> words = WORD_BREAK.splitAsStream(name).toList();
    return !suitsTime(name)
        && !words.isEmpty()
        && ID_WORD.matcher(words.get(words.size() - 1)).matches();
  }

  /** As {@link #find}, but {@code date+clock} names several columns, unless one has that name. */
  public static List<Integer> findJoined(List<String> columns, String wanted, String option)
      throws TraceException {
    List<Integer> found = new ArrayList<>();
    for (String name : wanted.split("\\+", matches(columns, wanted).isEmpty() ? -1 : 1)) {
      found.add(find(columns, name, option));
    }
    return found;
  }

  /** Tries the exact name, the loose name, the end of a dotted path, then the number from 1. */
  public static List<Integer> matches(List<String> columns, String wanted) {
    String loose = plain(wanted);
    List<Predicate<Integer>> rules =
        List.of(
            column -> columns.get(column).equals(wanted),
            column -> plain(columns.get(column)).equals(loose),
            column -> String.valueOf(column + 1).equals(loose),
            column -> plain(columns.get(column)).endsWith("." + loose));
    return rules.stream()
        .map(rule -> IntStream.range(0, columns.size()).boxed().filter(rule).toList())
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  public static int find(List<String> columns, String wanted, String option) throws TraceException {
    List<Integer> found = matches(columns, wanted);
    if (found.isEmpty()) {
      throw new TraceException(
          option + " " + Text.quote(wanted) + " matches no column; there are " + list(columns));
    }
    if (found.size() > 1) {
      List<String> choices = found.stream().map(c -> (c + 1) + ": " + columns.get(c)).toList();
      throw TraceException.of(
          "%s %s matches several columns; give the number of one of %s",
          option, Text.quote(wanted), list(choices));
    }
    return found.get(0);
  }

  /** Quotes the first of these names for a message. */
  public static String list(List<String> names) {
    return Text.quoteSome(names, LISTED);
  }

  private static String plain(String name) {
    String composed = Normalizer.normalize(name, Normalizer.Form.NFKC);
    return IGNORED.matcher(composed).replaceAll("").toLowerCase(Locale.ROOT);
  }

  /** Returns whether a change stream could tell its inserts, updates and deletes in this column. */
  public static boolean suitsChange(String name) {
    return CHANGE.matcher(plain(name)).matches();
  }
}
