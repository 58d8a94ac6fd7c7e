package io.tidemark.reports.bench;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tidemark.reports.results.Cell;
import io.tidemark.reports.results.Results;
import io.tidemark.reports.stats.Interval;

/** The JSON of report. Its keys are a contract, listed in docs/reports.md. */
final class SpeedUpJson {
  private static final int FORMAT_VERSION = 1;

  private SpeedUpJson() {}

  static String of(Results results) {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("formatVersion", FORMAT_VERSION);
    ArrayNode ratios = json.putArray("ratios");
    for (SpeedUp speedUp : SpeedUp.allOf(results)) {
      Cell subject = speedUp.subject();
      Interval ratio = speedUp.ratio().interval();
      ObjectNode entry = ratios.addObject();
      entry.put("subject", nameOf(subject, speedUp.rival()));
      entry.put("over", nameOf(speedUp.rival(), subject));
      subject.setting().forEach(entry.putObject("params")::put);
      entry.put("value", ratio.value());
      entry.put("low", ratio.known() ? Double.valueOf(ratio.low()) : null);
      entry.put("high", ratio.known() ? Double.valueOf(ratio.high()) : null);
      entry
          .put("benchmark", subject.benchmark())
          .put("mode", subject.mode())
          .put("threads", subject.threads());
      entry.put("forks", Math.min(subject.forks().size(), speedUp.rival().forks().size()));
      entry.put("paired", speedUp.isPaired());
    }
    Warnings.of(results).forEach(json.putArray("warnings")::add);
    return json.toString();
  }

  /** In a plain JMH file two cells can differ in any parameter, and then need their full names. */
  private static String nameOf(Cell cell, Cell other) {
    boolean telling = cell.equals(other) || !cell.subject().equals(other.subject());
    return telling ? cell.subject() : cell.label();
  }
}
