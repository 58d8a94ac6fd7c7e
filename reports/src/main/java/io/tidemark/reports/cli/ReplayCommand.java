package io.tidemark.reports.cli;

import picocli.CommandLine.Command;

/** Replays a recording through every strategy. */
@Command(name = "replay", description = "Replays a recording through every strategy.")
final class ReplayCommand {}
