package io.tidemark.jcstress.subject;

/**
 * Names what the scenario in this JVM runs on. The gate forks a JVM for each scenario and subject,
 * so a real class and its control meet the same code and the same outcomes, and the JIT compiler
 * sees only one of them.
 */
public final class Subject {
  /** The system property that holds the name. */
  public static final String PROPERTY = "tidemark.subject";

  private Subject() {}

  /** Returns the name. It has no default, under which a test could pass on the wrong class. */
  public static String name() {
    String name = System.getProperty(PROPERTY);
    if (name == null) {
      throw new IllegalStateException("name the scenario's subject with -D" + PROPERTY);
    }
    return name;
  }
}
