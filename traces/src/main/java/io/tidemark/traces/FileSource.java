package io.tidemark.traces;

import io.tidemark.traces.dump.ConsoleDump;
import io.tidemark.traces.json.JsonRecords;
import io.tidemark.traces.log.FieldsLog;
import io.tidemark.traces.log.LogRecords;
import io.tidemark.traces.source.Format;
import io.tidemark.traces.source.NoRecords;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Rows;
import io.tidemark.traces.source.Source;
import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.source.TraceLimits;
import io.tidemark.traces.text.RewindableText;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A file or a stream of bytes, in whichever format its content shows: a pipe has no name, and a
 * name may lie. A file's can be opened any number of times, and a stream's once.
 */
public final class FileSource implements Source {
  private static final List<Format> FORMATS =
      ServiceLoader.load(Format.class, FileSource.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();

  private static final Pattern NUMBER = Pattern.compile("\\d+");

  /** Longer runs of digits are ids, whose order means nothing. */
  private static final int PADDED_DIGITS = 20;

  private final String name;
  private final @Nullable Path file;
  private final @Nullable InputStream stream;

  private FileSource(String name, @Nullable Path file, @Nullable InputStream stream) {
    this.name = name;
    this.file = file;
    this.stream = stream;
  }

  /** Returns a stream as a source, which closes it after the reading. */
  public static FileSource of(InputStream stream, String name) {
    return new FileSource(name, null, stream);
  }

  /**
   * Returns the files in their order, with each folder replaced by the files in it and below it.
   * Those come in name order, {@code part-2} before {@code part-10}. Names that start with a dot or
   * an underscore, such as {@code _SUCCESS}, are left out of a folder.
   *
   * @throws TraceException if a folder holds no file, or a file would be read twice
   */
  public static List<FileSource> list(List<Path> paths) throws IOException {
    Map<Path, Path> files = new LinkedHashMap<>();
    for (Path path : paths) {
      int before = files.size();
      for (Path above = Files.isDirectory(path) ? path.toRealPath().getParent() : null;
          above != null;
          above = above.getParent()) {
        refuseTable(above);
      }
      collect(path, files, new HashSet<>());
      if (files.size() == before) {
        throw new TraceException(path + ": the folder holds no file, hidden ones aside");
      }
    }
    return files.values().stream()
        .map(file -> new FileSource(file.toString(), file, null))
        .toList();
  }

  /** Returns its file, unless it is a stream. */
  public Optional<Path> file() {
    return Optional.ofNullable(file);
  }

  @Override
  public String name() {
    return name;
  }

  /** Returns the file's own name as {@code _file}, and each folder's {@code NAME=VALUE}. */
  @Override
  public Map<String, String> pathColumns() {
    Map<String, String> columns = new HashMap<>(file == null ? Map.of() : Map.of("_file", name));
    for (int i = 0; file != null && i < file.getNameCount() - 1; i++) {
      String[] pair = file.getName(i).toString().split("=", 2);
      if (pair.length == 2) {
        columns.put(pair[0], pair[1]);
      }
    }
    return columns;
  }

  @Override
  public long size() throws IOException {
    return file == null ? 0 : Files.size(file);
  }

  @Override
  public Rows open(ReadOptions options) throws IOException {
    if (file != null && !Files.isReadable(file)) {
      throw new TraceException("permission denied");
    }
    Content content =
        new Content(file == null ? Objects.requireNonNull(stream) : Files.newInputStream(file));
    try {
      String head = content.unpack();
      for (Format format : FORMATS) {
        if (format.recognises(head)) {
          try (content) {
            return file != null && Files.isRegularFile(file) && content.packings == 0
                ? format.open(file, options)
                : openCopy(content, format, options);
          }
        }
      }
      return detect(
          new RewindableText(content.text(options.encoding()), content::bytesRead), options);
    } catch (IOException | RuntimeException e) {
      content.close();
      throw e;
    }
  }

  /** A binary format must seek. */
  private static Rows openCopy(Content content, Format format, ReadOptions options)
      throws IOException {
    Path copy = Files.createTempFile("tidemark-", ".trace");
    copy.toFile().deleteOnExit(); // Windows does not delete a file that is open.
    // Not Files.copy, which would replace the file with one that others can read.
    try (OutputStream out = Files.newOutputStream(copy)) {
      content.bytes.transferTo(out);
      return format.open(copy, options);
    } finally {
      boolean unused = copy.toFile().delete();
    }
  }

  private static Rows detect(RewindableText text, ReadOptions options) throws IOException {
    List<String> lines = text.firstLines();
    if (lines.stream().allMatch(String::isBlank)) {
      throw lines.size() < RewindableText.FIRST_LINES
          ? new NoRecords("the file is empty")
          : new TraceException("its first " + RewindableText.FIRST_LINES + " lines are empty");
    }
    if (FieldsLog.matches(lines)) {
      return new FieldsLog(text, lines);
    }
    if (ConsoleDump.matches(lines)) {
      return new ConsoleDump(text, lines, options);
    }
    return !LogRecords.outweighsJson(lines, options) && JsonRecords.matches(lines)
        ? new JsonRecords(text, lines, options)
        : LogRecords.logOrTable(text, lines, options);
  }

  private static void collect(Path path, Map<Path, Path> files, Set<Path> above)
      throws IOException {
    if (!Files.isDirectory(path)) {
      if (!Files.exists(path)) {
        throw new TraceException(path + ": no such file");
      }
      // A pipe has no real path.
      if (files.put(Files.isRegularFile(path) ? path.toRealPath() : path, path) != null) {
        throw new TraceException(path + ": would be read twice; name each file or folder once");
      }
      if (files.size() > TraceLimits.FILES) {
        throw TraceException.of(
            "%s: is past the limit of %s files; name fewer", path, TraceLimits.FILES);
      }
      return;
    }
    Path folder = path.toRealPath();
    if (!above.add(folder)) {
      throw new TraceException(path + ": a link leads back to a folder above it");
    }
    refuseTable(path);
    for (Path child : children(path)) {
      collect(child, files, above);
    }
    above.remove(folder);
  }

  /** Such a folder also holds the files that the table has replaced, so rows would count twice. */
  private static void refuseTable(Path folder) throws TraceException {
    String[] snapshots =
        folder.resolve("metadata").toFile().list((in, name) -> name.contains(".metadata.json"));
    boolean iceberg = snapshots != null && snapshots.length > 0;
    String kind =
        Files.isDirectory(folder.resolve("_delta_log"))
            ? "a Delta"
            : Files.isDirectory(folder.resolve(".hoodie"))
                ? "a Hudi"
                : iceberg ? "an Iceberg" : null;
    if (kind != null) {
      throw TraceException.of(
          "%s: is %s table, whose folders also keep replaced rows; export the table, or name the files to read",
          folder, kind);
    }
  }

  private static List<Path> children(Path folder) throws IOException {
    try (Stream<Path> all = Files.list(folder)) {
      Map<String, Path> sorted = new TreeMap<>();
      for (Path path : all.toList()) {
        String name = Objects.toString(path.getFileName());
        if (!name.startsWith(".") && !name.startsWith("_")) {
          sorted.put(sortKey(name), path);
        }
      }
      return List.copyOf(sorted.values());
    } catch (AccessDeniedException e) {
      throw new TraceException(folder + ": permission denied", e);
    }
  }

  private static String sortKey(String name) {
    return NUMBER.matcher(name).replaceAll(n -> StringUtils.leftPad(n.group(), PADDED_DIGITS, '0'))
        + '\0'
        + name;
  }
}
