package io.tidemark.reports.results;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.tidemark.jmh.results.RecordBinder;
import io.tidemark.jmh.results.StoredRun;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens a result folder, a results.json, or the JSON that JMH writes. */
public final class ResultFiles {
  public static final String NAME = StoredRun.FILE_NAME;
  private static final int VERSION = StoredRun.FORMAT_VERSION;
  private static final int MOST_MEGABYTES = 256;
  private static final ObjectMapper MAPPER =
      JsonMapper.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  private ResultFiles() {}

  /** The file that a path stands for: itself, or a folder's results.json. */
  public static Path locate(Path path) {
    return Files.isDirectory(path) ? path.resolve(NAME) : path;
  }

  /**
   * Reads either kind of file.
   *
   * @throws IllegalArgumentException naming the file and what is wrong with it
   */
  public static Results read(Path path) throws IOException {
    Path file = locate(path);
    if (Files.size(file) > MOST_MEGABYTES * (1L << 20)) {
      throw new IllegalArgumentException(file + " is over the limit of " + MOST_MEGABYTES + " MB");
    }
    try (InputStream bytes = Files.newInputStream(file);
        JsonParser parser = MAPPER.createParser(bytes)) {
      if (parser.nextToken() == null) {
        throw new IllegalArgumentException(file + " is empty; did the run finish?");
      }
      return readToTheEnd(new JsonCursor(parser, file.toString()));
    } catch (JsonProcessingException e) {
      JsonLocation place = e.getLocation();
      boolean cutOff =
          e instanceof JsonEOFException
              || String.valueOf(e.getOriginalMessage()).contains("end-of-input");
      throw new IllegalArgumentException(
          file
              + (cutOff ? " is cut off" : " is not JSON, or is cut off,")
              + (place == null ? " before its end" : " at line " + place.getLineNr()),
          e);
    }
  }

  private static Results readToTheEnd(JsonCursor json) throws IOException {
    Results results;
    try {
      results = json.atList() ? JmhReader.read(json) : readOurs(json.tree());
    } catch (IllegalArgumentException refusal) {
      requireEnd(json.parser()); // If the file is broken, that is the better explanation.
      throw refusal;
    }
    requireEnd(json.parser());
    return results;
  }

  private static void requireEnd(JsonParser parser) throws IOException {
    while (!parser.getParsingContext().inRoot()) {
      parser.nextToken();
    }
    if (parser.nextToken() != null) {
      throw new JsonParseException(parser, "a second value");
    }
  }

  private static Results readOurs(Json root) {
    if (!root.node().has("formatVersion") || !root.node().has("benchmarks")) {
      if (root.node().has("formatVersion")) {
        checkVersion(root);
      }
      throw new IllegalArgumentException(root.file() + " is neither a results.json nor JMH's JSON");
    }
    checkVersion(root);
    if (root.get("stress").present()) {
      checkVersion(root.get("stress"));
    }
    try {
      return ResultsReader.read(RecordBinder.bind(root.node(), StoredRun.class));
    } catch (IllegalArgumentException fault) {
      throw new IllegalArgumentException(root.file() + ": " + fault.getMessage(), fault);
    }
  }

  private static void checkVersion(Json owner) {
    Json version = owner.get("formatVersion");
    if (version.whole() > VERSION) {
      throw version.refuse(
          "is " + version.whole() + ", and this release reads up to " + VERSION + "; upgrade it");
    }
    if (version.whole() < 1) {
      throw version.refuse("is " + version.whole() + ", which no release has written");
    }
  }
}
