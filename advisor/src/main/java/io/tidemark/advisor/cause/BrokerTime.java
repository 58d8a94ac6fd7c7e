package io.tidemark.advisor.cause;

import io.tidemark.advisor.cause.Finding.Code;
import io.tidemark.core.text.Durations;
import io.tidemark.core.text.Text;
import io.tidemark.traces.column.KafkaTime;
import io.tidemark.traces.column.TraceColumn;

/** Finds that Kafka's timestamp is in use, although it is not when the events happened. */
final class BrokerTime {
  private BrokerTime() {}

  static void find(Evidence evidence) {
    KafkaTime time = evidence.trace.kafkaTime().orElse(null);
    if (time == null || (!time.logAppend() && time.payloadTime() == null)) {
      return;
    }
    TraceColumn own = time.payloadTime();
    String stamp =
        time.logAppend()
            ? "The time in use is Kafka's log-append time, which the broker sets on arrival, so it shows no disorder."
            : "The time in use is Kafka's own timestamp.";
    String remedy =
        own == null
            ? " If the job takes its event time from the payload, name that field with --time-column."
            : " The payload has a time of its own in %s, up to %s away in the first records. If the job uses that, add %s."
                .formatted(
                    Text.quoteWhole(own.name()),
                    Durations.rough((double) time.apartMillis()),
                    Evidence.option("--time-column", own));
    String column = own == null ? null : own.name();
    evidence.add(new Finding(Code.BROKER_TIME, stamp + remedy, 0, column, null));
  }
}
