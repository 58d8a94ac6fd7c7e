package io.tidemark.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tidemark.core.WatermarkManager;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** The files of conformance vectors, which ship in the core jar. */
public enum Vectors {
  STRATEGIES,
  MERGES;

  /** Returns the file as it is. */
  public String text() {
    String file = "conformance/" + name().toLowerCase(Locale.ROOT) + ".json";
    try (InputStream in = WatermarkManager.class.getResourceAsStream(file)) {
      return new String(Objects.requireNonNull(in, file).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Returns the cases by name, in the order of the file. Their answers are not read: the contract
   * tests hold the references to those, and a changed case needs the references anyway.
   */
  public <S> Map<String, S> cases(Function<JsonNode, S> read) {
    try {
      Map<String, S> cases = new LinkedHashMap<>();
      for (JsonNode vector : new ObjectMapper().readTree(text())) {
        cases.put(vector.path("name").asText(), read.apply(vector));
      }
      return cases;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
