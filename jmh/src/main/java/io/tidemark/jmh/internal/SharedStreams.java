package io.tidemark.jmh.internal;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The streams of one fork. Subjects of one setting read the very same arrays, so none has better
 * placed data, and a long stream fits the heap. It belongs to one thread.
 */
public final class SharedStreams {
  /** Makes a stream's arrays. */
  public interface Maker {
    List<long[]> make() throws IOException;
  }

  private final Map<List<?>, List<long[]>> made = new HashMap<>();

  /** Returns the arrays for a setting, whose values must be of the JDK's own classes. */
  public List<long[]> of(List<?> setting, Maker maker) throws IOException {
    List<long[]> arrays = made.get(setting);
    if (arrays == null) {
      arrays = maker.make();
      made.put(setting, arrays);
    }
    return arrays;
  }
}
