package io.tidemark.traces.time;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns local times into instants, and refuses those that are none or two. */
final class Zones {
  private static final Pattern OFFSET =
      Pattern.compile(
          "(?i)(?:GMT|UTC)? ?([-+])(\\d\\d|\\d(?!\\d))(?::?(\\d\\d))?(?: ?\\[.*]| \\(.*\\)| [A-Z]{3,5})?");
  // Only abbreviations with one common meaning. CST, IST and BST have several.
  private static final Map<String, String> HOURS_EAST =
      table(
          "Z 0, UT 0, UTC 0, GMT 0, CET 1, CEST 2, EET 2, EEST 3, JST 9,"
              + " EDT -4, EST -5, MDT -6, MST -7, PDT -7, PST -8");

  /** Other abbreviations, and the regions to offer for each. */
  private static final Map<String, String> REGIONS =
      table(
          """
      CST America/Chicago Asia/Shanghai, CDT America/Chicago, BST Europe/London, \
      IST Asia/Kolkata Europe/Dublin Asia/Jerusalem, IDT Asia/Jerusalem, AST America/Halifax, \
      ADT America/Halifax, NST America/St_Johns, NDT America/St_Johns, AKST America/Anchorage, \
      AKDT America/Anchorage, HST Pacific/Honolulu, BRT America/Sao_Paulo, WET Europe/Lisbon, \
      WEST Europe/Lisbon, MSK Europe/Moscow, SAST Africa/Johannesburg, WAT Africa/Lagos, \
      EAT Africa/Nairobi, PKT Asia/Karachi, ICT Asia/Bangkok, WIB Asia/Jakarta, \
      SGT Asia/Singapore, HKT Asia/Hong_Kong, KST Asia/Seoul, AWST Australia/Perth, \
      ACST Australia/Adelaide, ACDT Australia/Adelaide, AEST Australia/Sydney, \
      AEDT Australia/Sydney, NZST Pacific/Auckland, NZDT Pacific/Auckland\
      """);

  /** A regular expression for the abbreviations above, so that INFO or GET is taken for none. */
  static final String ABBREVIATIONS =
      Stream.concat(HOURS_EAST.keySet().stream(), REGIONS.keySet().stream())
          .filter(name -> name.length() > 2)
          .collect(Collectors.joining("|"));

  private static final Pattern ZULU = Pattern.compile("(?i)Z ?\\[[\\w/+:-]+]");
  private static final Pattern REGION =
      Pattern.compile("\\[?[A-Z][A-Za-z]+(/[A-Z][\\w+-]+){1,2}]?");
  private static final Pattern RARE_ABBREVIATION =
      Pattern.compile("(?!GET|PUT|POST|START|ALERT|AUDIT|CRIT|EVENT|TEST|EXIT|INIT)[A-Z]{2,4}T");

  private Zones() {}

  /** Whether what follows a clock time is shaped like a zone, and not like a message. */
  static boolean couldBeZone(String text) {
    return text.isEmpty()
        || HOURS_EAST.containsKey(text.toUpperCase(Locale.ROOT))
        || REGIONS.containsKey(text)
        || Stream.of(OFFSET, ZULU, REGION, RARE_ABBREVIATION)
            .anyMatch(shape -> shape.matcher(text).matches());
  }

  /** Reads what follows a clock time. {@code assumed} applies if that is nothing. */
  static ZoneId parse(String text, ZoneId assumed) throws BadValue {
    if (text.isEmpty()) {
      return assumed;
    }
    // The offset is the fact; the region after it only says where the clock stood.
    if (text.equalsIgnoreCase("Z") || ZULU.matcher(text).matches()) {
      return ZoneOffset.UTC;
    }
    try {
      Matcher offset = OFFSET.matcher(text);
      if (offset.matches()) {
        int sign = offset.group(1).equals("-") ? -1 : 1;
        int minutes = offset.group(3) == null ? 0 : Integer.parseInt(offset.group(3));
        return ZoneOffset.ofHoursMinutes(sign * Integer.parseInt(offset.group(2)), sign * minutes);
      }
      if (text.contains("/")) {
        return ZoneId.of(text.replaceAll("[\\[\\]]", ""));
      }
    } catch (DateTimeException e) {
      throw new BadValue("has a zone that does not exist; write a region or an offset there");
    }
    return abbreviated(text, assumed)
        .orElseThrow(
            () ->
                RARE_ABBREVIATION.matcher(text).matches()
                    ? new BadValue("has an unknown zone; name the region that uses it with --zone")
                    : BadValue.noTime());
  }

  /** The user's zone has the first say on its own abbreviations. Empty for an unknown one. */
  static Optional<ZoneId> abbreviated(String text, ZoneId assumed) throws BadValue {
    String name = text.toUpperCase(Locale.ROOT);
    if (!(assumed instanceof ZoneOffset)) {
      TimeZone zone = TimeZone.getTimeZone(assumed);
      if (name.equals(zone.getDisplayName(false, TimeZone.SHORT, Locale.US))) {
        return Optional.of(ZoneOffset.ofTotalSeconds(zone.getRawOffset() / 1000));
      }
      if (name.equals(zone.getDisplayName(true, TimeZone.SHORT, Locale.US))) {
        int saved = zone.useDaylightTime() ? zone.getDSTSavings() : 3_600_000;
        return Optional.of(ZoneOffset.ofTotalSeconds((zone.getRawOffset() + saved) / 1000));
      }
    }
    String regions = REGIONS.get(name);
    if (regions != null) {
      throw BadValue.ambiguous(
          "has an ambiguous zone; name its region, such as --zone "
              + regions.replace(" ", " or --zone "));
    }
    return Optional.ofNullable(HOURS_EAST.get(name)).map(Integer::valueOf).map(ZoneOffset::ofHours);
  }

  /** {@code localMillis} is what the time would be if it were in UTC. */
  static long toEpochMillis(long localMillis, ZoneId zone) throws BadValue {
    if (zone instanceof ZoneOffset offset) {
      return localMillis - offset.getTotalSeconds() * 1000L;
    }
    LocalDateTime local =
        LocalDateTime.ofEpochSecond(Math.floorDiv(localMillis, 1000), 0, ZoneOffset.UTC);
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
    if (offsets.size() != 1) {
      throw new BadValue(
          (offsets.isEmpty() ? "does not exist in " : "occurs twice in ")
              + zone
              + ", where the clocks change then; write the offset after such times. Only if the"
              + " clock that wrote them never changes, say --zone "
              + zone.getRules().getStandardOffset(local.toInstant(ZoneOffset.UTC)));
    }
    return toEpochMillis(localMillis, offsets.get(0));
  }

  private static Map<String, String> table(String entries) {
    return Stream.of(entries.split(", ", -1))
        .map(entry -> entry.split(" ", 2))
        .collect(Collectors.toMap(entry -> entry[0], entry -> entry[1]));
  }
}
