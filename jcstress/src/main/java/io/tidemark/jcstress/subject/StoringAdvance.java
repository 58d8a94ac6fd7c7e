package io.tidemark.jcstress.subject;

/** A control: {@code advanceTo} simply stores, and so undoes an update that got further. */
public final class StoringAdvance extends SoundManager {
  public static final String NAME = "StoringAdvance";

  @Override
  public boolean advanceTo(long target) {
    watermark.set(target);
    return true;
  }
}
