package io.tidemark.reports.cli;

import picocli.CommandLine.Command;

/** Finds the lateness bound that a recording needs. */
@Command(name = "advise", description = "Finds the lateness bound that a recording needs.")
final class AdviseCommand {}
