package io.tidemark.jmh.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How result files are read and written. Safe for any number of threads. */
public final class ResultJson {
  private static final JsonSetter.Value OPTIONAL = JsonSetter.Value.forValueNulls(Nulls.SET);

  /** It passes over unknown keys, and neither makes up nor rounds a value. */
  public static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .enable(SerializationFeature.INDENT_OUTPUT)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(
              DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
              DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
          .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
          // A figure that is boxed may be absent.
          .withConfigOverride(Long.class, type -> type.setSetterInfo(OPTIONAL))
          .withConfigOverride(Double.class, type -> type.setSetterInfo(OPTIONAL))
          .defaultPropertyInclusion(
              JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
          .build();

  private ResultJson() {}

  /** Replaces the file in one step, so that an interruption leaves the old one whole. */
  public static void write(Object value, Path file) throws IOException {
    Path unfinished = file.resolveSibling(file.getFileName() + ".tmp");
    try {
      MAPPER.writeValue(unfinished.toFile(), value);
      Files.move(unfinished, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(unfinished);
    }
  }

  /** Says in the file's own terms which value does not fit: "benchmarks[0].unit is missing". */
  public static String explain(JsonMappingException fault) {
    StringBuilder path = new StringBuilder();
    for (JsonMappingException.Reference step : fault.getPath()) {
      path.append(
          step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName());
    }
    Class<?> type =
        fault instanceof MismatchedInputException mismatch ? mismatch.getTargetType() : null;
    return path.toString().replaceFirst("^\\.", "")
        + (fault instanceof InvalidNullException ? " is missing" : " is not " + kind(type));
  }

  private static String kind(@Nullable Class<?> type) {
    if (type != null && (type.isArray() || List.class.isAssignableFrom(type))) {
      return "a list";
    }
    return switch (type == null ? "" : type.getSimpleName().toLowerCase(Locale.ROOT)) {
      case "" -> "valid";
      case "string" -> "text";
      case "boolean" -> "true or false";
      case "double" -> "a number";
      case "long", "int", "integer" -> "a whole number";
      default -> "an object";
    };
  }
}
