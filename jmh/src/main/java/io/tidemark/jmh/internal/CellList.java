package io.tidemark.jmh.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The cells of a paired fork as one JMH parameter: {@code strategy=exact&form=buffer;strategy=jet}.
 * Values are URL-encoded, since a plug-in's name may be anything. Safe from any thread.
 */
public final class CellList {
  private CellList() {}

  /** Writes each cell's parameters. */
  public static String format(List<Map<String, String>> cells) {
    return cells.stream().map(CellList::query).collect(Collectors.joining(";"));
  }

  /** Reads them, or throws an {@link IllegalArgumentException} that names the fault. */
  public static List<Map<String, String>> parse(String text) {
    return Arrays.stream(text.split(";", -1)).map(CellList::params).toList();
  }

  private static String query(Map<String, String> params) {
    return params.entrySet().stream()
        .map(param -> param.getKey() + "=" + URLEncoder.encode(param.getValue(), UTF_8))
        .collect(Collectors.joining("&"));
  }

  private static Map<String, String> params(String query) {
    Map<String, String> params = new LinkedHashMap<>();
    for (String param : query.split("&", -1)) {
      int equals = param.indexOf('=');
      if (equals < 1) {
        throw new IllegalArgumentException("cells holds '" + param + "', which is no NAME=VALUE");
      }
      params.put(param.substring(0, equals), URLDecoder.decode(param.substring(equals + 1), UTF_8));
    }
    return params;
  }
}
