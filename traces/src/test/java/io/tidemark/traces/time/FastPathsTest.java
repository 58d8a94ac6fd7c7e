package io.tidemark.traces.time;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.traces.source.EpochUnit;
import io.tidemark.traces.source.Field;
import io.tidemark.traces.source.ReadOptions;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FastPathsTest {
  @Test
  void timesOfOneMinuteAgreeWithTheJdk() throws BadValue {
    Random random = new Random(2);
    for (String pattern :
        List.of(
            "dd/MMM/yyyy:HH:mm:ss.SSS xx",
            "EEE MMM d HH:mm:ss.SSSSSS yyyy",
            "yyyyMMdd-H:m:s:SSS")) {
      DateTimeFormatter format =
          DateTimeFormatter.ofPattern(pattern, Locale.US).withZone(ZoneOffset.UTC);
      TimeParser parser =
          new TimeParser(TimeSpelling.of(ReadOptions.defaults()), List.of(), new Years());
      for (int i = 0; i < 300; i++) {
        long millis = 1773532700000L + 500L * i + random.nextInt(20_000);
        assertThat(parser.parse(Field.of(format.format(Instant.ofEpochMilli(millis)))))
            .isEqualTo(millis);
      }
    }
  }

  @Test
  void theFastPathsAgreeWithTheJdk() throws BadValue {
    Random random = new Random(1);
    for (int i = 0; i < 3000; i++) {
      Instant instant =
          Instant.ofEpochSecond(
              random.nextLong(-9_000_000_000L, 9_000_000_000L), random.nextInt(1_000_000_000));
      ZoneOffset offset = ZoneOffset.ofTotalSeconds(900 * random.nextInt(-48, 56));
      String iso = DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(instant.atOffset(offset));
      assertThat(IsoTime.parse(Field.of(iso), ZoneOffset.UTC))
          .as(iso)
          .isEqualTo(instant.toEpochMilli());
      assertThat(TextTime.split(iso).toEpochMillis(DateOrder.UNKNOWN, ZoneOffset.UTC, null))
          .as(iso)
          .isEqualTo(instant.toEpochMilli());

      BigDecimal number =
          BigDecimal.valueOf(random.nextLong(1L << 40, 1L << 48), random.nextInt(6));
      for (EpochUnit unit : EpochUnit.values()) {
        assertThat(EpochNumber.parsePlain(Field.of(number.toPlainString()), unit, true))
            .isEqualTo(EpochNumber.toMillis(number, unit));
      }
    }
  }
}
