package io.tidemark.reports.results;

import io.tidemark.core.text.Text;
import io.tidemark.jmh.results.Defaults;
import io.tidemark.jmh.results.Names;
import io.tidemark.reports.stats.Measure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The subjects that were measured under one setting, so that their costs can be compared. */
public record Slice(Map<String, String> setting, List<Cell> cells) {
  public Optional<Cell> cell(String subject) {
    return cells.stream().filter(cell -> cell.subject().equals(subject)).findFirst();
  }

  public Optional<Measure> cost(String subject) {
    return cell(subject).map(Cell::cost);
  }

  /** How many times as fast as the rival the subject is. */
  public Optional<Measure> speedUp(String subject, String rival) {
    return subject.equals(rival)
        ? Optional.empty()
        : cell(rival).flatMap(slow -> cell(subject).map(slow::over));
  }

  public String param(String name) {
    return setting.getOrDefault(name, "");
  }

  /** NaN if the parameter is no number. */
  public double number(String name) {
    return Text.parse(param(name));
  }

  /** Whether a parameter of BatchCostBenchmark has its default. */
  public boolean isDefault(String name) {
    return param(name).equals(Defaults.PARAMS.get(name));
  }

  /** Whether batches are arrays, on the kernel and with the settings that a user gets. */
  public boolean isPlain() {
    return isDefault(Names.FORM) && isDefault(Names.KERNEL) && isDefault(Names.MIN_ADVANCE);
  }

  public boolean isTrace() {
    return param(Names.WORKLOAD).equals(Names.TRACE);
  }

  /** Reads "1,000 a batch, 1% late, objects", naming the rarer parameters only if changed. */
  public String label() {
    if (!setting.keySet().containsAll(Defaults.PARAMS.keySet())) {
      return setting.entrySet().stream()
          .map(param -> param.getKey() + " " + param.getValue())
          .collect(Collectors.joining(", "));
    }
    List<String> words = new ArrayList<>();
    words.add(Text.number(number(Names.BATCH_SIZE)) + " a batch");
    if (!isTrace()) {
      words.add(Text.percent(number(Names.LATE_RATE)) + " late");
    }
    for (String name : setting.keySet()) {
      if (!isDefault(name) && !name.equals(Names.BATCH_SIZE) && !name.equals(Names.LATE_RATE)) {
        boolean speaksForItself = List.of(Names.WORKLOAD, Names.FORM, Names.KERNEL).contains(name);
        words.add(speaksForItself ? param(name) : name + " " + param(name));
      }
    }
    return String.join(", ", words);
  }
}
