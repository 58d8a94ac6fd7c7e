package io.tidemark.core.merge;

import static io.tidemark.core.EventTime.NO_TIME;

import java.util.Collection;
import java.util.List;

/** Run in a small JVM: sends ten million watermarks past a stalled input, and prints the output. */
public final class StalledInputMain {
  private StalledInputMain() {}

  /** Takes the name of the merger's class. */
  @SuppressWarnings("unchecked") // The merger is made with string ids.
  public static void main(String[] args) throws ReflectiveOperationException {
    WatermarkMerger<String> merger =
        (WatermarkMerger<String>)
            Class.forName(args[0])
                .getMethod("withIds", Collection.class)
                .invoke(null, List.of("busy", "stalled"));
    int emitted = 0;
    for (long watermark = 1; watermark <= 10_000_000; watermark++) {
      emitted += merger.handleWatermark("busy", watermark) == NO_TIME ? 0 : 1;
    }
    long first = merger.handleWatermark("stalled", 5_000_000);
    long second = merger.handleWatermark("stalled", 20_000_000);
    System.out.println(emitted + " emitted, then " + first + ", then " + second);
  }
}
