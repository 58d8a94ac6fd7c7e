package io.tidemark.reports.chart;

import java.awt.Color;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Picks colours, each as far as can be from all that came before it. */
final class SpareColours {
  private static final int STEP = 17;

  /** A paler colour is lost on white, and a darker one looks black. Oklab's lightness. */
  private static final double DARKEST = 0.35;

  private static final double PALEST = 0.78;

  private static final class Candidate {
    final Color colour;
    final double[] place;
    double distance = Double.MAX_VALUE;

    Candidate(Color colour) {
      this.colour = colour;
      this.place = oklab(colour);
    }
  }

  private final List<Candidate> candidates = new ArrayList<>();

  SpareColours(Collection<Color> taken) {
    for (int red = 0; red < 256; red += STEP) {
      for (int green = 0; green < 256; green += STEP) {
        for (int blue = 0; blue < 256; blue += STEP) {
          Candidate candidate = new Candidate(new Color(red, green, blue));
          if (candidate.place[0] >= DARKEST && candidate.place[0] <= PALEST) {
            candidates.add(candidate);
          }
        }
      }
    }
    taken.forEach(this::take);
  }

  Color next() {
    Candidate best = candidates.get(0);
    for (Candidate candidate : candidates) {
      best = candidate.distance > best.distance ? candidate : best;
    }
    take(best.colour);
    return best.colour;
  }

  private void take(Color colour) {
    double[] place = oklab(colour);
    for (Candidate candidate : candidates) {
      double squared = 0;
      for (int axis = 0; axis < place.length; axis++) {
        double step = candidate.place[axis] - place[axis];
        squared += step * step;
      }
      candidate.distance = Math.min(candidate.distance, squared);
    }
  }

  /** Ottosson's Oklab, in which distance follows what the eye sees. */
  private static double[] oklab(Color colour) {
    double r = linear(colour.getRed());
    double g = linear(colour.getGreen());
    double b = linear(colour.getBlue());
    double l = StrictMath.cbrt(0.4122 * r + 0.5363 * g + 0.0514 * b);
    double m = StrictMath.cbrt(0.2119 * r + 0.6807 * g + 0.1074 * b);
    double s = StrictMath.cbrt(0.0883 * r + 0.2817 * g + 0.6300 * b);
    return new double[] {
      0.2105 * l + 0.7936 * m - 0.0041 * s,
      1.9780 * l - 2.4286 * m + 0.4506 * s,
      0.0259 * l + 0.7828 * m - 0.8087 * s
    };
  }

  private static double linear(int channel) {
    return StrictMath.pow(channel / 255.0, 2.2);
  }
}
