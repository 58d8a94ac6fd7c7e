package io.tidemark.advisor.snippet;

/** A target has no code that behaves as predicted. The message says why, and what to do. */
final class Inexpressible extends RuntimeException {
  private static final long serialVersionUID = 1;

  Inexpressible(String whyAndRemedy) {
    super(whyAndRemedy);
  }
}
