package io.tidemark.workloads.diagnose;

import io.tidemark.workloads.diagnose.Cause.Code;
import io.tidemark.workloads.engine.Engine.Feature;
import io.tidemark.workloads.engine.EngineSettings;
import io.tidemark.workloads.replay.EngineOutcome;
import io.tidemark.workloads.replay.RecordOrder;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a {@link Diagnostician} found, and what follows from it for a job. Immutable. */
public final class Diagnosis {
  /** Stands for a trace that was not looked at. */
  public static final Diagnosis NONE =
      new Diagnosis(List.of(), new Suspects(List.of()), List.of(), List.of(), false);

  private final List<Cause> causes;
  private final Suspects suspects;
  private final List<Silence> silences;
  private final List<String> partitionNames;
  private final boolean mergeMendsArrivals;

  Diagnosis(
      List<Cause> causes,
      Suspects suspects,
      List<Silence> silences,
      List<String> partitionNames,
      boolean mergeMendsArrivals) {
    this.causes = causes.stream().sorted(Comparator.comparing(Cause::code)).toList();
    this.suspects = suspects;
    this.silences = List.copyOf(silences);
    this.partitionNames = List.copyOf(partitionNames);
    this.mergeMendsArrivals = mergeMendsArrivals;
  }

  /** Returns the causes, the likeliest first. */
  public List<Cause> causes() {
    return causes;
  }

  /** Returns whether one of the causes is of this kind. */
  public boolean has(Code code) {
    return causes.stream().anyMatch(cause -> cause.code() == code);
  }

  /** Returns the records with a wrong clock, if there are some and a guard can set them aside. */
  public Optional<Suspects> suspects() {
    return suspects.count() == 0 ? Optional.empty() : Optional.of(suspects);
  }

  /** Returns the longest silence of each partition that fell silent, the longest first. */
  public List<Silence> silences() {
    return silences;
  }

  /**
   * Returns a copy without the causes that the user has already seen to.
   *
   * @param jobs as the user set them up; empty if no engine was asked for
   */
  public Diagnosis given(List<EngineSettings> jobs, RecordOrder order) {
    boolean waits = jobs.isEmpty() || jobs.stream().anyMatch(this::waitsOutASilence);
    boolean merged = order == RecordOrder.ARRIVAL && mergeMendsArrivals;
    return with(
        causes.stream()
            .filter(cause -> waits || cause.code() != Code.SILENT_PARTITION)
            .filter(cause -> !merged || cause.code() != Code.NOT_IN_ARRIVAL_ORDER));
  }

  /** Returns a copy with the causes that show only in what engines did with the trace. */
  public Diagnosis after(List<EngineOutcome> outcomes) {
    return with(
        Stream.concat(
            causes.stream().filter(cause -> cause.code() != Code.WINDOWS_NEVER_CLOSE),
            WindowsNeverClose.in(outcomes, partitionNames).stream()));
  }

  private boolean waitsOutASilence(EngineSettings job) {
    long timeout = job.idleTimeoutMillis();
    return job.engine().has(Feature.IDLE_TIMEOUT)
        && (timeout == 0 || silences.stream().allMatch(silence -> silence.millis() <= timeout));
  }

  private Diagnosis with(Stream<Cause> others) {
    return new Diagnosis(others.toList(), suspects, silences, partitionNames, mergeMendsArrivals);
  }
}
