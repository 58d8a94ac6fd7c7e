package io.tidemark.connectors.kafka;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where some topics are. A malformed address is never quoted, since any part may be a password. */
record Address(String brokers, List<String> topics) {
  private static final Pattern MEANT = Pattern.compile("(?i)kafka[\\w+]*://");
  private static final Pattern FORM = Pattern.compile("(?i)kafka://([^/]+)/([\\w.-][\\w.,-]*)/?");
  private static final Pattern BROKER =
      Pattern.compile("(?:[\\w.-]+|\\[[\\p{XDigit}:.]+]):(\\d{1,5})");

  static boolean isMeant(String text) {
    return MEANT.matcher(text).lookingAt();
  }

  static Address parse(String text) {
    if (text.contains("@")) {
      throw new IllegalArgumentException(
          "a topic's address takes no user or password; put the login in a file for --kafka-config");
    }
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()
        || !Arrays.stream(parts.group(1).split(",", -1)).allMatch(Address::isBroker)) {
      throw new IllegalArgumentException(
          "write a topic as kafka://HOST:PORT/TOPIC, with any settings in a file for --kafka-config");
    }
    return new Address(
        parts.group(1), Pattern.compile(",+").splitAsStream(parts.group(2)).distinct().toList());
  }

  Address and(Address other) {
    if (!brokers.equals(other.brokers)) {
      throw new IllegalArgumentException(
          "the topics of one run must have the same HOST:PORT; dump those of another cluster with kcat -J, and give the dumps");
    }
    return new Address(
        brokers, Stream.concat(topics.stream(), other.topics.stream()).distinct().toList());
  }

  private static boolean isBroker(String text) {
    Matcher broker = BROKER.matcher(text);
    return broker.matches() && Integer.parseInt(broker.group(1)) <= 0xFFFF;
  }

  @Override
  public String toString() {
    return "kafka://" + brokers + "/" + String.join(",", topics);
  }
}
