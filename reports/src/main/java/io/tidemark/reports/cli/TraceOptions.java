package io.tidemark.reports.cli;

import static io.tidemark.reports.cli.Failures.require;

import io.tidemark.connectors.kafka.KafkaTopic;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.traces.FileSource;
import io.tidemark.traces.Trace;
import io.tidemark.traces.TraceReader;
import io.tidemark.traces.source.EpochUnit;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.Source;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that reads a trace, and the reading. */
final class TraceOptions {

  @Option(
      names = "--time-column",
      paramLabel = "C",
      description =
          "The event time: a name, a dotted path with * for each element, a number from 1, or DATE+CLOCK. Found if only one column can be it.")
  private @Nullable String timeColumn;

  @Option(
      names = "--arrival-column",
      paramLabel = "C",
      description =
          "When each record arrived, or none. Default for Kafka: its timestamp, unless that is the event time.")
  private @Nullable String arrivalColumn;

  @Option(
      names = "--partition-column",
      paramLabel = "C",
      description =
          "Gives each value of this column a watermark of its own; or none. Default for Kafka: its partitions.")
  private @Nullable String partitionColumn;

  @Option(
      names = "--input-column",
      paramLabel = "C",
      description =
          "Makes each value an input of a join or union; _file for each file, or none. Default for Kafka: its topics.")
  private @Nullable String inputColumn;

  @Mixin private SelectionOptions selection = new SelectionOptions();

  @Option(
      names = "--time-unit",
      paramLabel = "U",
      description =
          "s, ms, us or ns, for times that are numbers. Found from their size by default.")
  private @Nullable EpochUnit timeUnit;

  @Option(
      names = "--time-format",
      paramLabel = "F",
      description = "A Java pattern such as \"dd/MM/yyyy HH:mm:ss\", or just dmy, mdy or ymd.")
  private @Nullable String timeFormat;

  @Option(
      names = "--zone",
      paramLabel = "Z",
      description =
          "The zone of times that name none, such as Europe/Berlin or +02:00. Default: UTC.")
  private @Nullable ZoneId zone;

  @Option(names = "--skip-bad-rows", description = "Counts unreadable rows instead of stopping.")
  private boolean skipBadRows;

  @Option(
      names = "--encoding",
      paramLabel = "E",
      description = "That of text without a byte-order mark, such as windows-1252. Default: UTF-8.")
  private Charset encoding = StandardCharsets.UTF_8;

  @Option(
      names = "--kafka-config",
      paramLabel = "FILE",
      description = "For a topic: the client's properties for TLS and SASL.")
  private @Nullable Path kafkaConfig;

  @Option(
      names = "--schema-registry",
      paramLabel = "URL",
      description =
          "For a topic: decodes Avro and Protobuf payloads with this registry. Its login and TLS settings go in --kafka-config.")
  private @Nullable String schemaRegistry;

  @Option(
      names = "--schema",
      paramLabel = "FILE",
      description =
          "For a topic: decodes a registry's payloads with this .avsc or .proto file instead.")
  private @Nullable Path schema;

  @Option(
      names = "--follow",
      paramLabel = "D",
      description =
          "For a topic: reads it as it grows for this long, such as 10m, and takes true arrival times.")
  private @Nullable Duration follow;

  @Option(
      names = "--max-records",
      paramLabel = "N",
      description = "For a topic: stops after the first N records.")
  private @Nullable Long maxRecords;

  Duration progressInterval = Duration.ofSeconds(3);

  /** Off while a command tells of its own progress. */
  volatile boolean showsPasses = true;

  private int notesPrinted;

  ReadOptions readOptions() {
    return new ReadOptions(
        timeColumn,
        arrivalColumn,
        partitionColumn,
        null,
        timeUnit,
        timeFormat,
        zone,
        encoding,
        skipBadRows,
        null,
        inputColumn,
        selection.selection(zone),
        false);
  }

  /**
   * Finds the sources, and keeps the output off their files. Folders are listed now, before any
   * output is in them.
   */
  List<? extends Source> sources(List<String> locations, Output output) throws IOException {
    if (locations.stream().anyMatch(KafkaTopic::isAddress)) {
      require(
          locations.stream().allMatch(KafkaTopic::isAddress),
          "a topic cannot be read beside files; name it alone, or with other topics");
      return List.of(topic(locations, output));
    }
    requireNoTopicOptions();
    if (locations.contains("-")) {
      require(
          locations.size() == 1,
          "a pipe cannot be read beside other files; save it as a file, or pipe them all in");
      output.protect(Path.of("/dev/stdin"), "the input");
      return List.of(FileSource.of(System.in, "standard input"));
    }
    List<FileSource> files =
        FileSource.list(locations.stream().map(PathConverter::convert).toList());
    files.forEach(source -> source.file().ifPresent(file -> output.protect(file, "the input")));
    return files;
  }

  /**
   * Reads with progress. What was assumed is held back until the first line of that, or {@link
   * #printNotes}, so that a refusal stands alone on stderr.
   *
   * @param limit sees the number of records so far, and may throw
   */
  Trace read(
      List<? extends Source> sources, ReadOptions options, LongConsumer limit, PrintWriter err)
      throws IOException {
    if (follow != null) {
      err.println("following the topic for " + Durations.exact(follow.toMillis()));
      err.flush();
    }
    Progress progress = new Progress(err, progressInterval);
    Progress.Phase reading = progress.start("reading", "record");
    AtomicInteger passes = new AtomicInteger();
    return TraceReader.read(
        sources,
        options,
        new TraceReader.Progress() {
          private volatile List<String> known = List.of();

          @Override
          public void reached(long records, double share, List<String> notes) {
            limit.accept(records);
            known = notes;
            if (progress.isDue()) {
              printNotes(notes, err);
              reading.reached(records, share);
            }
          }

          @Override
          public LongConsumer startPass(long all) {
            Progress.Phase pass =
                progress.start("pass " + passes.incrementAndGet() + " over the trace", "record");
            return records -> {
              if (showsPasses && progress.isDue()) {
                printNotes(known, err);
                pass.reached(records, (double) records / (double) all);
              }
            };
          }
        });
  }

  synchronized void printNotes(List<String> notes, PrintWriter err) {
    while (notesPrinted < notes.size()) {
      err.println(Text.oneLine(notes.get(notesPrinted++)));
    }
  }

  void requireNoTopicOptions() {
    String onlyForTopics = " is only for a topic, given as kafka://HOST:PORT/TOPIC; leave it out";
    require(kafkaConfig == null, "--kafka-config" + onlyForTopics);
    require(schemaRegistry == null, "--schema-registry" + onlyForTopics);
    require(schema == null, "--schema" + onlyForTopics);
    require(follow == null, "--follow" + onlyForTopics);
    require(maxRecords == null, "--max-records" + onlyForTopics);
  }

  private KafkaTopic topic(List<String> addresses, Output output) {
    KafkaTopic topic = KafkaTopic.at(addresses.get(0));
    for (String address : addresses) {
      topic = topic.and(address);
    }
    if (schema != null) {
      output.protect(schema, "the file of --schema");
      topic = topic.withSchema(schema);
    }
    if (kafkaConfig != null) {
      output.protect(kafkaConfig, "the file of --kafka-config");
      topic = topic.withConfig(kafkaConfig);
    }
    topic = schemaRegistry == null ? topic : topic.withSchemaRegistry(schemaRegistry);
    require(
        follow == null || !readOptions().selection().hasPeriod(),
        "--follow reads what is to come, and --since and --until the past; give one");
    topic = follow == null ? topic : topic.follow(follow);
    return maxRecords == null ? topic : topic.withMaxRecords(maxRecords);
  }

  static ZoneId zone(String name) {
    try {
      return ZoneId.of(name.equalsIgnoreCase("utc") ? "UTC" : name);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          "'" + name + "' is no zone; write a region such as Europe/Berlin, or +02:00", e);
    }
  }

  static Charset charset(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "'" + name + "' is no encoding; write one such as windows-1252 or UTF-16LE", e);
    }
  }
}
