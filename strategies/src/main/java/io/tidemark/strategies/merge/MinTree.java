package io.tidemark.strategies.merge;

import java.util.Arrays;

/** A tournament over a row of longs, in which each match is won by the lesser. One thread. */
final class MinTree {
  /*
   * Node 1 is the root, node n has the children 2n and 2n + 1, and the leaves are the second half
   * of the array. Nodes hold values rather than the winners' indexes, so a match reads only the
   * sibling, whose address is known before any comparison.
   */

  /** The value of a leaf that takes no part. */
  static final long ABSENT = Long.MAX_VALUE;

  private long[] nodes = {ABSENT, ABSENT, ABSENT, ABSENT};

  int capacity() {
    return nodes.length >>> 1;
  }

  long min() {
    return nodes[1];
  }

  long get(int leaf) {
    return nodes[capacity() + leaf];
  }

  /** Sets a leaf, replays its matches, and returns the least of all leaves. */
  long set(int leaf, long value) {
    long[] nodes = this.nodes;
    int node = (nodes.length >>> 1) + leaf;
    long winner = value;
    nodes[node] = winner;
    do {
      winner = Math.min(winner, nodes[node ^ 1]);
      node >>>= 1;
      nodes[node] = winner;
    } while (node > 1);
    return winner;
  }

  /** Returns a leaf that holds {@link #min}. */
  int minLeaf() {
    int node = 1;
    while (node < capacity()) {
      node = nodes[2 * node] == nodes[node] ? 2 * node : 2 * node + 1;
    }
    return node - capacity();
  }

  /** Doubles the capacity. The new leaves are absent. */
  void grow() {
    long[] larger = new long[2 * nodes.length];
    Arrays.fill(larger, ABSENT);
    System.arraycopy(nodes, capacity(), larger, nodes.length, capacity());
    for (int node = nodes.length - 1; node > 0; node--) {
      larger[node] = Math.min(larger[2 * node], larger[2 * node + 1]);
    }
    nodes = larger;
  }
}
