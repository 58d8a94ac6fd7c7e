package io.tidemark.reports.html;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/**
 * Renders the Mustache templates in this package's resources. Values are escaped, and a missing or
 * null one is an error. The partials are {@code head} (needs {@code title}), {@code figure} (inside
 * a {@code Figure}) and {@code table} (inside a {@code Table}).
 */
public final class Templates {
  private static final Mustache.Compiler COMPILER =
      Mustache.compiler().emptyStringIsFalse(true).withLoader(Templates::open);

  private Templates() {}

  /** Renders NAME.mustache with a map or a record. */
  public static String render(String name, Object context) throws IOException {
    try (Reader template = open(name)) {
      return COMPILER.compile(template).execute(context);
    }
  }

  private static Reader open(String name) {
    String file = name.contains(".") ? name : name + ".mustache";
    InputStream bytes = Objects.requireNonNull(Templates.class.getResourceAsStream(file), file);
    return new InputStreamReader(bytes, StandardCharsets.UTF_8);
  }
}
