package io.tidemark.reports.results;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A place in a JSON file. A value of the wrong kind is refused with the path to it. */
record Json(JsonNode node, String file, String path) {
  Json get(String key) {
    if (present() && !node.isObject()) {
      throw refuse("is not an object");
    }
    return new Json(node.path(key), file, path.isEmpty() ? key : path + "." + key);
  }

  boolean present() {
    return !node.isMissingNode() && !node.isNull();
  }

  <T> Optional<T> optional(Function<Json, T> reader) {
    return present() ? Optional.of(reader.apply(this)) : Optional.empty();
  }

  /** An absent list is empty. */
  <T> List<T> list(Function<Json, T> reader) {
    if (present() && !node.isArray()) {
      throw refuse("is not a list");
    }
    return IntStream.range(0, node.size())
        .mapToObj(i -> reader.apply(new Json(node.get(i), file, path + "[" + i + "]")))
        .toList();
  }

  /** An object's plain values, in the file's order. An absent object is empty. */
  Map<String, String> texts() {
    if (present() && !node.isObject()) {
      throw refuse("is not an object");
    }
    Map<String, String> texts = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : node.properties()) {
      if (entry.getValue().isValueNode() && !entry.getValue().isNull()) {
        texts.put(entry.getKey(), entry.getValue().asText());
      }
    }
    return texts;
  }

  String text() {
    require(node.isValueNode(), "text");
    return node.asText();
  }

  String text(String otherwise) {
    return present() ? text() : otherwise;
  }

  boolean flag() {
    require(node.isBoolean(), "true or false");
    return node.asBoolean();
  }

  long whole() {
    require(node.canConvertToExactIntegral() && node.canConvertToLong(), "a whole number");
    return node.asLong();
  }

  /** JMH writes what is not a finite number as a string. All of those read as NaN. */
  double number() {
    if (node.isTextual() && node.asText().matches("NaN|[+-]?(INF|Infinity)")) {
      return Double.NaN;
    }
    require(node.isNumber(), "a number");
    return Double.isFinite(node.asDouble()) ? node.asDouble() : Double.NaN;
  }

  double numberOrNaN() {
    return present() ? number() : Double.NaN;
  }

  /** A list of numbers, or a single one. */
  List<Double> numbers() {
    return present() && !node.isArray() ? List.of(number()) : list(Json::numberOrNaN);
  }

  IllegalArgumentException refuse(String fault) {
    return new IllegalArgumentException(file + ": " + path + " " + fault);
  }

  /** The mean of the values that are numbers, or NaN. */
  static double mean(List<Double> values) {
    return values.stream()
        .mapToDouble(v -> v)
        .filter(Double::isFinite)
        .average()
        .orElse(Double.NaN);
  }

  static List<Double> positive(List<Double> values) {
    return values.stream().filter(v -> Double.isFinite(v) && v > 0).toList();
  }

  private void require(boolean fits, String kind) {
    if (!present()) {
      throw refuse("is missing");
    }
    if (!fits) {
      throw refuse("is not " + kind);
    }
  }
}
