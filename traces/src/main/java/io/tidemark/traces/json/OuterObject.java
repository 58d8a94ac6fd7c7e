package io.tidemark.traces.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import io.tidemark.traces.source.TraceLimits;
import io.tidemark.traces.text.RewindableText;
import io.tidemark.traces.time.TimeSpelling;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the start of a file shows of its first JSON object, which may be all of the file. */
final class OuterObject {
  /** A second array that starts within this many characters is as likely to hold the records. */
  private static final int RIVAL_CHARS = 1 << 20;

  /** The parser takes in fewer characters than this for one record. */
  static final int RECORD_AND_READ_AHEAD = TraceLimits.RECORD_CHARS + (1 << 16);

  private static final int MOST_NOTED = 200;

  /** Its own fields. */
  final Set<String> keys = new HashSet<>();

  /** Those of its fields that hold arrays of objects. */
  final List<String> arrays = new ArrayList<>();

  /** Where it has times inside arrays, as paths with stars. */
  final Set<String> timePaths = new LinkedHashSet<>();

  /** Only what follows the object tells it from a first record, unless it is too long for one. */
  boolean alone = true;

  boolean tooLongForARecord;

  private final Set<String> tried = new HashSet<>();

  OuterObject(RewindableText text, TimeSpelling spelling) throws IOException {
    try (JsonParser parser = JsonFields.JSON.createParser(text.peek())) {
      parser.nextToken();
      JsonToken previous = null;
      while (!parser.getParsingContext().inRoot() && !tooLongForARecord) {
        JsonToken token = parser.nextToken();
        if (arrays.isEmpty() || text.position() < RIVAL_CHARS) {
          arrayOfObjects(previous, parser).ifPresent(arrays::add);
        }
        note(token, parser, spelling, text.position() < RIVAL_CHARS);
        previous = token;
        tooLongForARecord = text.position() > RECORD_AND_READ_AHEAD;
      }
      alone = tooLongForARecord || parser.nextToken() == null;
    } catch (JsonProcessingException e) {
      // Reading the records meets the same fault, and reports it with its line.
      arrays.subList(Math.min(1, arrays.size()), arrays.size()).clear();
    }
  }

  private void note(JsonToken token, JsonParser parser, TimeSpelling spelling, boolean early)
      throws IOException {
    JsonStreamContext context = parser.getParsingContext();
    if (token == JsonToken.FIELD_NAME && context.getNestingDepth() == 1) {
      keys.add(parser.currentName());
    } else if (token.isScalarValue() && early && tried.size() < MOST_NOTED) {
      // The last index stays: the elements may be tuples with a time at one place.
      String last = context.inArray() ? "" + context.getCurrentIndex() : context.getCurrentName();
      String around = starred(context.getParent());
      String path = around + (around.contains("*.") || !context.inArray() ? last : StarPath.STAR);
      if (path.contains(StarPath.STAR)
          && tried.add(path)
          && spelling.couldBeTime(parser.getText())) {
        timePaths.add(path);
      }
    }
  }

  private static String starred(JsonStreamContext context) {
    return context.inRoot()
        ? ""
        : starred(context.getParent())
            + (context.inArray() ? StarPath.STAR : context.getCurrentName())
            + ".";
  }

  /** Names the outer object's field, if the parser has just entered its array's first object. */
  static Optional<String> arrayOfObjects(@Nullable JsonToken previous, JsonParser parser) {
    JsonStreamContext context = parser.getParsingContext();
    boolean entered = previous == JsonToken.START_ARRAY && parser.hasToken(JsonToken.START_OBJECT);
    return entered && context.getNestingDepth() == 3
        ? Optional.ofNullable(context.getParent().getParent().getCurrentName())
        : Optional.empty();
  }
}
