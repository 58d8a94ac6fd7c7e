package io.tidemark.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tidemark.core.WatermarkManager;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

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
  <S> Stream<Map.Entry<String, S>> cases(Function<JsonNode, S> read) {
    try {
      return new ObjectMapper()
          .readTree(text())
          .valueStream()
          .map(it -> Map.entry("the vector " + it.path("name"), read.apply(it)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
