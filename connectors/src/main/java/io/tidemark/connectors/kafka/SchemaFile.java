package io.tidemark.connectors.kafka;

import io.tidemark.traces.source.TraceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One schema in a file. A .proto file's imports are looked for beside it. */
final class SchemaFile implements Schemas {
  private static final int MOST_BYTES = 4 << 20;
  private static final Pattern IMPORT =
      Pattern.compile("(?m)^\\s*import\\s+(?:\\w+\\s+)?\"([\\w./-]+)\"");

  private static final Pattern AVRO_FIELDS = Pattern.compile("\"fields\"\\s*:\\s*\\[");

  private final Texts schema;
  private @Nullable Integer firstId;

  SchemaFile(Path file) throws TraceException {
    List<String> texts = new ArrayList<>();
    try {
      load(file, file, new HashSet<>(), texts);
    } catch (IOException e) {
      throw new TraceException(
          "the file of --schema "
              + (Files.exists(file) ? "is no .avsc or .proto text" : "does not exist"),
          e);
    }
    String text = texts.get(texts.size() - 1).strip();
    boolean isJson = text.startsWith("{") || text.startsWith("[");
    schema =
        new Texts(!isJson ? "PROTOBUF" : AVRO_FIELDS.matcher(text).find() ? "AVRO" : "JSON", texts);
  }

  private static void load(Path file, Path main, Set<Path> seen, List<String> texts)
      throws IOException {
    if (Files.size(file) > MOST_BYTES) {
      throw new IOException("too long");
    }
    String text = Files.readString(file).replace("\uFEFF", "");
    for (Matcher found = IMPORT.matcher(text); found.find(); ) {
      Path other = main.resolveSibling(found.group(1));
      if (Files.exists(other)
          && !found.group(1).startsWith("google/protobuf/")
          && seen.add(other)) {
        load(other, main, seen, texts);
      }
    }
    texts.add(text);
  }

  /** Protobuf can read what another version wrote. Avro would misread it without a sign. */
  @Override
  public Texts find(int id) throws TraceException {
    firstId = firstId == null ? Integer.valueOf(id) : firstId;
    if (firstId != id && schema.type().equals("AVRO")) {
      throw TraceException.of(
          "the payloads have the schema ids %s and %s, and --schema can be only one; give --schema-registry",
          firstId, id);
    }
    return schema;
  }
}
