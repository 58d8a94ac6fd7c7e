package io.tidemark.traces;

import static io.tidemark.traces.Traces.AUTO;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.traces.source.EpochUnit;
import io.tidemark.traces.source.ReadOptions;
import io.tidemark.traces.source.TraceException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Damaged input is read or refused in one line. {@code -Dtidemark.fuzz=N} runs N cases. */
@Tag("slow")
class FuzzTest {
  private static final List<String> SEEDS =
      List.of(
          "id,t,p\n1,1773532795000,a\n2,1773532796.25,\"b,c\"\n3,1.7735327951E12,a\n",
          "Title\r\n\r\nt;p\r\n14.03.2026 23:59:55,250;a\r\n3/4/26 1:02 PM;b\r\n;\r\n",
          "t\tp\n2026-03-14T23:59:55.250+02:00\ta\nSat Mar 14 19:59:55 EDT 2026\tb\n20260314T235955Z\tc",
          "t,clock,p\n2026-03-14,23:59:55,1\n14/Mar/2026,00:00:01 Europe/Berlin,2\n",
          "{\"t\":1773532795000,\"p\":[1,{\"a\":null}]}\n{\"t\":\"2026-03-14\",\"p\":\"{\\\"b\\\":1}\"}\n{}\n",
          "[\n{\"m\":{\"t\":1773532795},\"p\":1},\n{\"m\":{\"t\":null}}\n]",
          "{\"rows\":[{\"t\":1773532795000,\"p\":1}],\"n\":1}",
          "2026-03-14 23:59:55,250 INFO [a b] x, y\n\tat a.B\n\33[2m2026-03-14 23:59:56,000\33[0m up\n",
          "Dec 31 23:59:55 h a: b\nJan  1 00:00:01 h a: b\nFeb 29 00:00:01 h a: b\n",
          "a - - [14/Mar/2026:23:59:55 +0000] \"GET /\" 1\nb c - - [14/Mar/2026:23:59:56 +0000] \"G\"\n",
          "t=\"2026-03-14T23:59:55Z\" p=\"a \\\" b\" e=1773532795\nt=1773532796 p=c\n",
          "#separator \\x09\n#unset_field\t-\n#fields\tt\tp\n1773532795.5\ta\n-\tb\n#close\n",
          "#Fields: date t p\n2026-03-14 23:59:55 \"a b\"\n#Fields: p date t\nc 2026-03-14 23:59:56\n",
          "m,d,t,p\nMar,14,23:59:55,1\nMar,15,00:00:01,2\n",
          "CreateTime:1773532795000\tPartition:0\tOffset:1\tk\t{\"t\":1773532795}\nNO_TIMESTAMP\tv\n");
  private static final String ALPHABET =
      "0123456789\"',;:.-+/\\{}[]| \t\r\n\0TZeE#%é\uFDD0\uFDD1\uFDD2\uFEFF";
  private static final List<ReadOptions> OPTIONS =
      List.of(
          AUTO,
          AUTO.skippingBadRows(),
          AUTO.withColumns("rows.*.t", null, "n").skippingBadRows(),
          AUTO.withKeyColumn("2").withSpelling(null, "MMM d HH:mm:ss[ z]", null),
          AUTO.withColumns("t", "t", "p").skippingBadRows(),
          AUTO.withSpelling(EpochUnit.SECONDS, "mdy", ZoneId.of("Europe/Berlin")).skippingBadRows(),
          Traces.column("t").withSpelling(null, "dd.MM.yyyy HH:mm:ss,SSS", null).skippingBadRows());

  @Test
  @Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void damagedInputNeverCrashesOrHangs() throws IOException {
    int cases = Integer.getInteger("tidemark.fuzz", 2000);
    int refused = 0;
    Random random = new Random(7);
    for (int i = 0; i < cases; i++) {
      String text = damage(SEEDS.get(random.nextInt(SEEDS.size())), random);
      byte[] bytes = text.getBytes(UTF_8);
      if (random.nextInt(10) == 0) {
        bytes = Traces.gzip(bytes);
        bytes[random.nextInt(bytes.length)] ^= (byte) random.nextInt(4);
      }
      try {
        Traces.times(new ByteArrayInputStream(bytes), OPTIONS.get(random.nextInt(OPTIONS.size())));
      } catch (TraceException e) {
        assertThat(e.getMessage())
            .as(text)
            .doesNotContain("\n", "\r", "Exception")
            .doesNotEndWith(": null");
        refused++;
      } catch (RuntimeException e) {
        throw new AssertionError("case " + i + " crashed:\n" + text, e);
      }
    }
    assertThat(refused).as("both outcomes are exercised").isBetween(cases / 10, cases * 9 / 10);
  }

  private static String damage(String seed, Random random) {
    StringBuilder text = new StringBuilder(seed);
    for (int edits = 1 + random.nextInt(4); edits > 0 && !text.isEmpty(); edits--) {
      int at = random.nextInt(text.length());
      int end = Math.min(text.length(), at + random.nextInt(25));
      char any = ALPHABET.charAt(random.nextInt(ALPHABET.length()));
      switch (random.nextInt(6)) {
        case 0 -> text.delete(at, end);
        case 1 -> text.insert(random.nextInt(text.length()), text.substring(at, end));
        case 2 -> text.insert(at, String.valueOf(any).repeat(1 + random.nextInt(600)));
        case 3 -> text.setLength(at);
        case 4 -> text.insert(at, any);
        default -> text.setCharAt(at, any);
      }
    }
    return text.toString();
  }
}
