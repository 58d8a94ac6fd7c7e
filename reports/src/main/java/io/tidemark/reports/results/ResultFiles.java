package io.tidemark.reports.results;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.tidemark.jmh.results.ResultJson;
import io.tidemark.jmh.results.RunResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens a result folder, a results.json, or the JSON that JMH writes. */
public final class ResultFiles {
  public static final String NAME = RunResult.FILE_NAME;
  private static final int VERSION = RunResult.FORMAT_VERSION;
  private static final int MOST_MEGABYTES = 256;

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
    try {
      requireOneValue(file);
      try (JsonParser parser = ResultJson.MAPPER.createParser(Files.newInputStream(file))) {
        return parser.nextToken() == JsonToken.START_ARRAY
            ? JmhReader.read(parser)
            : readOurs(parser.readValueAsTree());
      }
    } catch (JsonMappingException fault) {
      throw new IllegalArgumentException(file + ": " + ResultJson.explain(fault), fault);
    } catch (IllegalArgumentException fault) {
      throw new IllegalArgumentException(file + ": " + fault.getMessage(), fault);
    }
  }

  /** If the file is broken, that is a better explanation than the first value that does not fit. */
  private static void requireOneValue(Path file) throws IOException {
    try (JsonParser parser = ResultJson.MAPPER.createParser(Files.newInputStream(file))) {
      if (parser.nextToken() == null) {
        throw new IllegalArgumentException("it is empty; did the run finish?");
      }
      if (parser.skipChildren().nextToken() != null) {
        throw new JsonParseException(parser, "a second value");
      }
    } catch (JsonProcessingException e) {
      boolean cutOff =
          e instanceof JsonEOFException
              || String.valueOf(e.getOriginalMessage()).contains("end-of-input");
      throw new IllegalArgumentException(
          (cutOff ? "it is cut off" : "it is not JSON, or is cut off,")
              + (e.getLocation() == null
                  ? " before its end"
                  : " at line " + e.getLocation().getLineNr()),
          e);
    }
  }

  private static Results readOurs(JsonNode root) throws IOException {
    checkVersion(root.path("formatVersion"), "formatVersion");
    if (!root.has("formatVersion") || !root.has("benchmarks")) {
      throw new IllegalArgumentException("it is neither a results.json nor JMH's JSON");
    }
    checkVersion(root.at("/stress/formatVersion"), "stress.formatVersion");
    return ResultsReader.read(ResultJson.MAPPER.treeToValue(root, RunResult.class));
  }

  private static void checkVersion(JsonNode version, String path) {
    if (version.isInt() && (version.asInt() < 1 || version.asInt() > VERSION)) {
      throw new IllegalArgumentException(
          "%s is %s, and this release reads 1 to %d; upgrade it".formatted(path, version, VERSION));
    }
  }
}
