package io.tidemark.strategies.merge;

import java.util.Arrays;

/** A tournament over a row of longs, in which each match is won by the lesser. One thread. */
final class MinTree {
  /*
   * Node 1 is the root, node n has the children 2n and 2n + 1, and the leaves are the second half
   * of the array. Nodes hold values rather than the winners' indexes, so a match reads only the
   * sibling, whose address is known before any comparison.
   *
   * A mispredicted branch costs more than several matches. The first match is predictable, since a
   * fresh watermark mostly loses. In random order the next three are coin tosses, so they are played
   * by arithmetic: JDK 17 compiles a comparison, and Math.min too, to a jump or not as its profile
   * falls. Only above them may the replay stop at a node that keeps its value, as 15 in 16 then do.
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
    nodes[node] = value;
    long sibling = nodes[node ^ 1];
    long winner = value < sibling ? value : sibling;
    if (node >= 4) {
      winner = playWithoutJump(nodes, node >>> 1, winner);
    }
    if (node >= 8) {
      winner = playWithoutJump(nodes, node >>> 2, winner);
    }
    if (node >= 16) {
      winner = playWithoutJump(nodes, node >>> 3, winner);
    }
    for (node >>>= 4; node > 1; node >>>= 1) {
      if (nodes[node] == winner) {
        return nodes[1];
      }
      nodes[node] = winner;
      sibling = nodes[node ^ 1];
      winner = winner < sibling ? winner : sibling;
    }
    nodes[1] = winner;
    return winner;
  }

  /** Stores a node's value, and returns the winner of its match. */
  private static long playWithoutJump(long[] nodes, int node, long value) {
    int inBounds = nodes.length - 1; // The mask changes no index, and spares the range checks.
    nodes[node & inBounds] = value;
    long sibling = nodes[(node ^ 1) & inBounds];
    long difference = value - sibling;
    long overflowed = (value ^ sibling) & (difference ^ value);
    return sibling + (difference & ((difference ^ overflowed) >> 63));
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
