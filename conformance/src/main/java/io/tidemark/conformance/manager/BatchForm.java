package io.tidemark.conformance.manager;

/** How a batch reaches a strategy. An engine in another process knows only the first. */
public enum BatchForm {
  ARRAY(""),
  SLICE(" as a slice of a longer array"),
  LIST(" as a list"),
  LINKED_LIST(" as a linked list"),
  LONG_BUFFER(" as a column in a LongBuffer"),
  BYTE_BUFFER(" as a column in a little-endian ByteBuffer, with a validity bitmap");

  final String words;

  BatchForm(String words) {
    this.words = words;
  }
}
