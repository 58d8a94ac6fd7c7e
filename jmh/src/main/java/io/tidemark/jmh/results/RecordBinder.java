package io.tidemark.jmh.results;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fills a record from JSON. Where Jackson would put in 0 or null, or round a number, this refuses
 * with the path to the value. Unknown keys are ignored. Thread-safe.
 */
public final class RecordBinder {
  private final JsonNode node;
  private final String path;

  private RecordBinder(JsonNode node, String path) {
    this.node = node;
    this.path = path;
  }

  /**
   * Returns the record that the JSON holds.
   *
   * @throws IllegalArgumentException such as "benchmarks[0].unit is missing"
   */
  public static <R extends Record> R bind(JsonNode json, Class<R> type) {
    return type.cast(new RecordBinder(json, "").as(type));
  }

  private Object as(Type type) {
    if (isAbsent()) {
      throw refuse("is missing");
    }
    if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      return generic.getRawType() == Map.class ? map(arguments[1]) : list(arguments[0]);
    }
    return type instanceof Class<?> plain && plain.isRecord() ? record(plain) : scalar(type);
  }

  private Object record(Class<?> type) {
    require(node.isObject(), "an object");
    RecordComponent[] components = type.getRecordComponents();
    Object[] values = Stream.of(components).map(this::component).toArray();
    Class<?>[] types = Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
    try {
      return type.getConstructor(types).newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot make a " + type.getName(), e);
    }
  }

  private @Nullable Object component(RecordComponent component) {
    if (component.getAccessor().isAnnotationPresent(JsonUnwrapped.class)) {
      return record(component.getType());
    }
    RecordBinder value = at(component.getName());
    return value.isAbsent() && component.isAnnotationPresent(MayBeAbsent.class)
        ? null
        : value.as(component.getGenericType());
  }

  private List<Object> list(Type element) {
    require(node.isArray(), "a list");
    return IntStream.range(0, node.size())
        .mapToObj(i -> new RecordBinder(node.get(i), path + "[" + i + "]").as(element))
        .toList();
  }

  private Map<String, Object> map(Type value) {
    require(node.isObject(), "an object");
    Map<String, Object> map = new LinkedHashMap<>();
    node.fieldNames().forEachRemaining(key -> map.put(key, at(key).as(value)));
    return map;
  }

  private Object scalar(Type type) {
    if (type == String.class) {
      require(node.isValueNode(), "text");
      return node.asText();
    }
    if (type == boolean.class) {
      require(node.isBoolean(), "true or false");
      return node.asBoolean();
    }
    if (type == double.class || type == Double.class) {
      // Jackson writes what is not a finite number as a string.
      require(node.isNumber() || node.asText().matches("NaN|-?Infinity"), "a number");
      return Double.isFinite(node.asDouble()) ? node.asDouble() : Double.NaN;
    }
    if (type == long.class || type == Long.class) {
      require(node.canConvertToExactIntegral() && node.canConvertToLong(), "a whole number");
      return node.asLong();
    }
    if (type == int.class || type == Integer.class) {
      require(node.canConvertToExactIntegral(), "a whole number");
      require(node.canConvertToInt(), "a 32-bit number");
      return node.asInt();
    }
    throw new IllegalStateException(path + " has a type that cannot be read: " + type);
  }

  private RecordBinder at(String key) {
    return new RecordBinder(node.path(key), path.isEmpty() ? key : path + "." + key);
  }

  private boolean isAbsent() {
    return node.isMissingNode() || node.isNull();
  }

  private void require(boolean fits, String kind) {
    if (!fits) {
      throw refuse("is not " + kind);
    }
  }

  private IllegalArgumentException refuse(String fault) {
    return new IllegalArgumentException((path.isEmpty() ? "the content" : path) + " " + fault);
  }
}
