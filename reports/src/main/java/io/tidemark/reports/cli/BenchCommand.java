package io.tidemark.reports.cli;

import picocli.CommandLine.Command;

/** Measures the strategies and writes a report. */
@Command(name = "bench", description = "Measures the strategies and writes a report.")
final class BenchCommand {}
