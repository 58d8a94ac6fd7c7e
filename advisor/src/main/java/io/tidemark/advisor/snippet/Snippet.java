package io.tidemark.advisor.snippet;

/**
 * Settings to paste. Immutable.
 *
 * @param key names the target in JSON, such as {@code flink-sql}
 * @param title names it for a reader
 * @param text lines with no control character, the first a comment with the title. If the target
 *     cannot express the job, it is only a comment that says why.
 */
public record Snippet(String key, String title, String text) {}
