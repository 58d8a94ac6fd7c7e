package io.tidemark.reports.compare;

import io.tidemark.reports.stats.Measure;

/**
 * How a subject's ratio to the reference changed over all its settings together. Immutable.
 *
 * @param name the benchmark and the subject
 * @param ratio the geometric mean of the settings' changes, where above 1 is slower
 * @param pValue adjusted for the number of tests; NaN if it could not be tested
 */
public record SubjectChange(
    String name, int settings, Measure ratio, double pValue, Change.Status status) {}
