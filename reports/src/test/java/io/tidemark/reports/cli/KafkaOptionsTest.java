package io.tidemark.reports.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is refused before any broker is asked. The engines module has the tests with one. */
class KafkaOptionsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          replay FILE --schema FILE                           | --schema is only for a topic
          advise FILE --max-late 1% --max-records 5           | --max-records is only for a topic
          bench --trace FILE --kafka-config FILE              | --kafka-config is only for a topic
          bench --since 1h                                    | need --trace
          replay kafka://BROKER/t --password=hunter2          | '--password'
          bench --password hunter2                            | '--password'
          replay kafka://BROKER/t -Xsasl.password=hunter2     | '-X'
          replay kafka://BROKER/t --schema-registry http://me:hunter2@BROKER | no user or password
          replay kafka://BROKER/t --schema FILE.hunter2       | does not exist
          replay kafka://BROKER/t kafka://BROKER,BROKER/u     | same HOST:PORT
          replay FILE kafka://BROKER/t                        | name it alone
          replay kafka://BROKER/t --max-records 0             | at least 1
          replay kafka://BROKER/t --since 0                   | at least 1ms
          replay kafka://BROKER/t --follow 1m --since 1h      | give one
          replay FILE --follow 1m                             | only for a topic
          replay kafka://BROKER/t --kafka-config FILE.hunter2 | does not exist
          replay kafka://BROKER/t --kafka-config FILE --late-out FILE | is the file of --kafka-config
          replay kafka://me:hunter2@BROKER/t                  | no user or password
          report FILE kafka://me:hunter2@BROKER/t             | kafka://...@
          bench --trace kafka://me:hunter2@BROKER/t           | no user or password
          bench kafka://me:hunter2@BROKER/t                   | Unmatched argument
          report kafka://me:hunter2@BROKER/t                  | no such file
          """)
  void isRefusedInOneLineWithoutAPassword(String command, String cause) throws IOException {
    Path file = Files.writeString(folder.resolve("file"), "");
    try (ServerSocket own = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String[] words = command.replace("BROKER", "127.0.0.1:" + own.getLocalPort()).split(" ");
      for (int i = 0; i < words.length; i++) {
        words[i] = words[i].replace("FILE", file.toString());
      }
      CommandRun run = CommandRun.of((Object[]) words);
      run.assertRefused(cause);
      assertThat(run.err()).doesNotContain("hunter2");
    }
  }
}
