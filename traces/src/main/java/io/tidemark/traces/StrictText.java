package io.tidemark.traces;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tidemark.traces.source.TraceException;
import io.tidemark.traces.text.Lines;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import org.apache.commons.io.input.ProxyReader;

/** Text that is refused at the first line with bytes that its encoding does not have. */
final class StrictText extends ProxyReader {
  /** No character. A decoder that throws instead does not say where it stood. */
  private static final char BROKEN = '\uFFFF';

  /** Enough to tell whether the file is in UTF-8 at all. */
  private static final int LINES_LOOKED_AT = 100_000;

  private final Charset charset;
  private long line = 1;
  private boolean ascii = true;

  StrictText(InputStream bytes, Charset charset) {
    super(
        new InputStreamReader(
            bytes,
            charset
                .newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(String.valueOf(BROKEN))));
    this.charset = charset;
  }

  @Override
  public int read(char[] chars, int offset, int length) throws IOException {
    int count = super.read(chars, offset, length);
    // A string's searches take many characters at a time.
    String text = new String(chars, offset, Math.max(0, count));
    int broken = text.indexOf(BROKEN);
    String sound = broken < 0 ? text : text.substring(0, broken);
    line += Lines.count(sound, '\n');
    ascii = ascii && (line > LINES_LOOKED_AT || sound.getBytes(UTF_8).length == sound.length());
    if (broken >= 0) {
      throw TraceException.of("line %s holds bytes that are not %s; %s", line, charset, remedy());
    }
    return count;
  }

  private String remedy() {
    if (!charset.equals(UTF_8)) {
      return "remove it, or name another --encoding; ISO-8859-1 takes every byte";
    }
    return !ascii
        ? "the lines before it are, so it is damaged or cut short: remove it"
        : "name the file's encoding, as in --encoding windows-1252, or remove the line if it is damaged";
  }
}
