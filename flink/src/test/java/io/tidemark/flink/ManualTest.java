package io.tidemark.flink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles each Java example in docs/flink.md, from outside this package. */
class ManualTest {
  private static final String SURROUNDINGS =
      """
      import io.tidemark.core.*;
      import io.tidemark.flink.*;
      import io.tidemark.strategies.*;
      import java.time.Duration;
      import java.util.List;
      import org.apache.flink.api.connector.source.Source;
      import org.apache.flink.streaming.api.datastream.*;
      import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
      import org.apache.flink.util.OutputTag;

      class Example {
        record Reading(long time) {}

        StreamExecutionEnvironment env;
        Source<Reading, ?, ?> source;
        Source<List<Reading>, ?, ?> batchSource;

        void run() {
      %s  }
      }
      """;

  static Stream<String> examples() throws IOException {
    return Pattern.compile("```java\\R(.*?)```", Pattern.DOTALL)
        .matcher(Files.readString(Path.of("../docs/flink.md")))
        .results()
        .map(match -> match.group(1));
  }

  @ParameterizedTest(name = "example {index}")
  @MethodSource("examples")
  void itCompiles(String example, @TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("Example.java"), SURROUNDINGS.formatted(example));
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    String classPath = System.getProperty("java.class.path");
    int code =
        ToolProvider.getSystemJavaCompiler()
            .run(null, messages, messages, "-proc:none", "-cp", classPath, file.toString());
    assertThat(code).as(messages.toString(UTF_8)).isZero();
  }
}
