package io.tidemark.flink.cluster;

import java.io.Serializable;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** A reference that survives serialisation within one JVM, so a test and its job can share. */
final class Shared<T> implements Serializable {
  private static final long serialVersionUID = 1;
  private static final Map<UUID, Object> OBJECTS = new ConcurrentHashMap<>();

  private final UUID id = UUID.randomUUID();

  Shared(T object) {
    OBJECTS.put(id, object);
  }

  @SuppressWarnings("unchecked")
  T get() {
    return (T) OBJECTS.get(id);
  }
}
