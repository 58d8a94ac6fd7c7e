package io.tidemark.connectors.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.tidemark.traces.json.JsonFields;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.UUID;
import java.util.regex.Pattern;

/** The values of binary formats as {@link JsonFields} takes them. No number has an exponent. */
final class Values {
  /** Empty, as a table's missing cell is. Unlike a field that is left out, it shows its column. */
  static final JsonNode NULL = TextNode.valueOf("");

  private static final Pattern NO_TEXT = Pattern.compile("[\\p{Cntrl}&&[^\\t\\n\\r]]|^\\s|\\s$");
  private static final int UUID_BYTES = 16;

  private Values() {}

  static JsonNode text(Object value) {
    return TextNode.valueOf(value.toString());
  }

  /** Floors a count of units since 1970. Unless it is {@code utc}, the time has no zone. */
  static JsonNode time(long count, long perMillisecond, boolean utc) {
    // The two greatest magnitudes are DuckDB's infinities, and the least number is pandas' NaT.
    if (count == Long.MIN_VALUE || Math.abs(count) == Long.MAX_VALUE) {
      return count == Long.MIN_VALUE ? NULL : text(count < 0 ? "-infinity" : "infinity");
    }
    Instant instant = Instant.ofEpochMilli(Math.floorDiv(count, perMillisecond));
    return new POJONode(utc ? instant : LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
  }

  static JsonNode date(long day) {
    return text(LocalDate.ofEpochDay(day));
  }

  static JsonNode timeOfDay(long count, long perMillisecond) {
    return text(LocalTime.MIDNIGHT.plus(Duration.ofMillis(count / perMillisecond)));
  }

  static JsonNode decimal(BigInteger unscaled, int scale) {
    return text(new BigDecimal(unscaled, scale).toPlainString());
  }

  /** The shortest decimal that gives this double: the exact value of x.123 may be x.12299. */
  static JsonNode floating(double number) {
    String shortest = NumberOutput.toString(number, true);
    return text(
        Double.isFinite(number)
            ? new BigDecimal(shortest).stripTrailingZeros().toPlainString()
            : shortest);
  }

  /** The shortest spelling of a whole float would put zeros in the place of its last digits. */
  static JsonNode single(float number) {
    boolean whole = number == Math.rint(number);
    return floating(whole ? number : Double.parseDouble(NumberOutput.toString(number, true)));
  }

  static JsonNode uuid(byte[] bytes) {
    ByteBuffer halves = ByteBuffer.wrap(bytes);
    return bytes.length == UUID_BYTES
        ? text(new UUID(halves.getLong(), halves.getLong()))
        : bytes(bytes);
  }

  /**
   * Some writers keep their strings in bytes. Others go in hex, so that different keys stay
   * different: a field drops the blanks at its ends.
   */
  static JsonNode bytes(byte[] bytes) {
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      if (!NO_TEXT.matcher(text.startsWith("{\"") ? text.strip() : text).find()) {
        return text(text);
      }
    } catch (CharacterCodingException e) {
      // So it is no text.
    }
    return text("0x" + HexFormat.of().formatHex(bytes));
  }
}
