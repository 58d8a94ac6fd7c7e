package io.tidemark.conformance;

import static io.tidemark.core.EventTime.NO_TIME;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.tidemark.core.WatermarkMetrics;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * One line from an engine. Each getter throws a breach if its key is missing or of another type.
 */
final class Reply {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .build();
  private static final Pattern INTEGER = Pattern.compile("-?[0-9]{1,40}");
  private static final int LONGEST_QUOTE = 300;

  private final String line;
  private final JsonNode json;

  Reply(String line, long seq) {
    this.line = line;
    try {
      json = MAPPER.readTree(line);
    } catch (JsonProcessingException e) {
      throw rubbish("one JSON object");
    }
    get("seq", seq + ", as in the request", it -> it.asText().equals(Long.toString(seq)));
  }

  static String quoted(String text) {
    String shown = text.strip();
    if (shown.isEmpty()) {
      return "an empty line";
    }
    return shown.length() <= LONGEST_QUOTE ? shown : shown.substring(0, LONGEST_QUOTE) + "...";
  }

  /** Returns the parts that a greeting names, which are at least one. */
  List<String> supported(int version, List<String> parts) {
    get("protocol", Integer.toString(version), it -> it.intValue() == version);
    Predicate<JsonNode> known = it -> isListOf(it, part -> parts.contains(part.asText()));
    JsonNode list =
        get("supports", "a list with one or more of " + parts, known.and(it -> !it.isEmpty()));
    return list.valueStream().map(JsonNode::asText).toList();
  }

  ManagerStep.Answer ofAManager(ManagerStep step) {
    List<Integer> late = List.of();
    if (step.isBatch()) {
      Predicate<JsonNode> within =
          it -> it.isInt() && it.asInt() >= 0 && it.asInt() < step.times().size();
      JsonNode list = get("late", "a list of indexes into the batch", it -> isListOf(it, within));
      late = list.valueStream().map(JsonNode::asInt).sorted().toList();
    }
    return new ManagerStep.Answer(
        late,
        new WatermarkMetrics(
            time("watermark"),
            time("lastEventTime"),
            count("lateCount"),
            count("droppedCount"),
            count("futureCount")));
  }

  MergerExaminer.Answer ofAMerger() {
    JsonNode holder = get("holdingBack", "an id or null", it -> it.isNull() || it.isTextual());
    boolean refused = json.has("refused") && flag("refused");
    return new MergerExaminer.Answer(
        refused, time("emits"), flag("idle"), Optional.ofNullable(holder.textValue()));
  }

  /** A time, or NO_TIME for null. */
  private long time(String key) {
    JsonNode value =
        get(key, "null or an integer, best in a string", it -> it.isNull() || isInteger(it));
    if (value.isNull()) {
      return NO_TIME;
    }
    BigInteger time = new BigInteger(value.asText());
    if (time.bitLength() >= Long.SIZE || time.longValue() == NO_TIME) {
      throw new Breach(
          time.bitLength() >= Long.SIZE ? Rule.NO_WRAP : Rule.NO_SENTINEL,
          '"' + key + '"',
          "null, or a time from " + (NO_TIME + 1) + " to " + Long.MAX_VALUE,
          time);
    }
    return time.longValue();
  }

  private long count(String key) {
    return get(key, "a count", it -> isInteger(it) && it.asText().length() < 19).asLong();
  }

  private boolean flag(String key) {
    return get(key, "true or false", JsonNode::isBoolean).asBoolean();
  }

  private JsonNode get(String key, String wanted, Predicate<JsonNode> fits) {
    JsonNode value = json.path(key);
    if (value.isMissingNode() || !fits.test(value)) {
      throw rubbish("an object whose \"" + key + "\" is " + wanted);
    }
    return value;
  }

  private static boolean isListOf(JsonNode list, Predicate<JsonNode> fits) {
    return list.isArray() && list.valueStream().allMatch(fits);
  }

  // A fraction or an exponent is refused even if its value is whole: it went through a double.
  private static boolean isInteger(JsonNode value) {
    return (value.isIntegralNumber() || value.isTextual())
        && INTEGER.matcher(value.asText()).matches();
  }

  private Breach rubbish(String expected) {
    return new Breach(Rule.PROTOCOL, "the answer", expected, quoted(line));
  }
}
