package io.tidemark.reports.trace;

import io.tidemark.workloads.diagnose.Cause;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;

/** The findings about one trace, in each form that a command hands out. */
public interface TraceReport {
  /** Prints them for a terminal. */
  void print(PrintWriter out);

  /** Returns them as one line of JSON. */
  String json() throws IOException;

  /** Returns the reasons to doubt the figures, a line each. */
  List<String> warnings();

  /** Returns the causes that {@link #print} leads with. */
  List<Cause> causes();

  /** Writes index.html, its charts and tables, and the JSON into an empty folder. */
  void save(Path folder) throws IOException;
}
