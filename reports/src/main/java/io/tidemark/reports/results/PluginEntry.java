package io.tidemark.reports.results;

/**
 * A user's strategy that took part in a run.
 *
 * @param approximate whether its provider said that it may differ from the reference
 * @param jar the file's name, without its folder
 */
public record PluginEntry(String name, boolean approximate, String jar) {
  static PluginEntry read(Json json) {
    return new PluginEntry(
        json.get("name").text(),
        json.get("approximate").optional(Json::flag).orElse(false),
        json.get("jar").text(""));
  }
}
