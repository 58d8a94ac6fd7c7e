package io.tidemark.reports.chart;

import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import javax.imageio.ImageIO;
import org.jspecify.annotations.Nullable;
import org.knowm.xchart.VectorGraphicsEncoder;
import org.knowm.xchart.internal.chartpart.Chart;

/** A drawn chart, for a page (the {@code figure} partial) and for files. */
public final class Figure {
  /** Pixels a point, so that the picture is sharp on dense screens. */
  private static final int DENSITY = 2;

  private final String name;
  private final String caption;
  private final Chart<?, ?> chart;
  private byte @Nullable [] png;

  /**
   * Wraps a chart, which is drawn when it is first needed.
   *
   * @param name the file name, without an extension
   * @param caption a sentence on how to read it
   */
  public Figure(String name, String caption, Chart<?, ?> chart) {
    this.name = name;
    this.caption = caption;
    this.chart = chart;
  }

  public String name() {
    return name;
  }

  public String title() {
    return chart.getTitle();
  }

  public String caption() {
    return caption;
  }

  /** The picture as an address that holds it, so that a page needs no other file. */
  public String dataUri() {
    return "data:image/png;base64," + Base64.getEncoder().encodeToString(png());
  }

  /** Writes NAME.png and NAME.svg into the folder, which is created if need be. */
  public void save(Path folder) throws IOException {
    Files.createDirectories(folder);
    Files.write(folder.resolve(name + ".png"), png());
    ByteArrayOutputStream svg = new ByteArrayOutputStream();
    VectorGraphicsEncoder.saveVectorGraphic(
        chart, svg, VectorGraphicsEncoder.VectorGraphicsFormat.SVG);
    // The encoder names one font, and a viewer that lacks it would fall back to a serif.
    Files.writeString(
        folder.resolve(name + ".svg"),
        svg.toString(StandardCharsets.UTF_8)
            .replace("&quot;;font-size", "&quot;,sans-serif;font-size"));
  }

  private byte[] png() {
    if (png != null) {
      return png;
    }
    int width = chart.getWidth();
    int height = chart.getHeight();
    BufferedImage image =
        new BufferedImage(DENSITY * width, DENSITY * height, BufferedImage.TYPE_3BYTE_BGR);
    Graphics2D graphics = image.createGraphics();
    graphics.scale(DENSITY, DENSITY);
    chart.paint(graphics, width, height);
    graphics.dispose();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      ImageIO.write(image, "png", bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    png = bytes.toByteArray();
    return png;
  }
}
