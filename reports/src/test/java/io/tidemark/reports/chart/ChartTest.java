package io.tidemark.reports.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.tidemark.reports.SyntheticRun;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.jsoup.Jsoup;
import org.jsoup.parser.Parser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChartTest {
  @Test
  void logarithmicTicksAreRoundAndEvenlyPlaced() {
    Axis decades = Axis.fit(Scale.log(""), 1, 100_000);
    assertThat(decades.ticks().stream().map(decades::label))
        .containsExactly("1", "10", "100", "1k", "10k", "100k");
    assertThat(decades.place(Math.sqrt(100_000))).isCloseTo(0.5, within(1e-9));
    Axis narrow = Axis.fit(Scale.log(""), 230, 2400);
    assertThat(narrow.ticks().stream().map(narrow::label))
        .containsExactly("200", "500", "1k", "2k", "5k");
  }

  @Test
  void anyRangeFitsWithAFewTicks() {
    Random random = new Random(1);
    for (int trial = 0; trial < 2000; trial++) {
      double least = Math.pow(10, 16 * random.nextDouble() - 6);
      double most =
          trial % 5 == 0 ? least : least * Math.pow(10, 12 * Math.pow(random.nextDouble(), 3));
      for (Axis axis :
          List.of(Axis.fit(Scale.log(""), least, most), Axis.fit(Scale.linear(""), -least, most))) {
        assertThat(axis.ticks()).hasSizeBetween(2, 9);
        assertThat(axis.place(least)).isBetween(0.04, 0.96);
        assertThat(axis.place(most)).isBetween(0.04, 0.96);
      }
    }
  }

  /** Data and labels are drawn by different code, so check in the picture that they agree. */
  @Test
  void aPointLiesOnTheGridLineOfItsValue() throws IOException {
    LinePlot plot = new LinePlot("t", Scale.log("x"), Scale.log("y"));
    plot.add("per-record", List.of(new LinePlot.Point(1, 1)));
    plot.add("floor", List.of(new LinePlot.Point(1e5, 1e5)));
    plot.add("exact", List.of(new LinePlot.Point(100, 1000)));
    String uri = plot.figure("f", "").orElseThrow().dataUri();
    BufferedImage image =
        ImageIO.read(
            new ByteArrayInputStream(
                Base64.getDecoder().decode(uri.substring(uri.indexOf(',') + 1))));

    int[] rows =
        IntStream.range(0, image.getHeight())
            .filter(
                y -> IntStream.range(0, image.getWidth() / 2).anyMatch(x -> isBlue(image, x, y)))
            .toArray();
    int centre = rows[rows.length / 2];
    int plotX = image.getWidth() / 5;
    assertThat(IntStream.rangeClosed(centre - 2, centre + 2).map(y -> image.getRGB(plotX, y)))
        .anyMatch(rgb -> rgb != Color.WHITE.getRGB());
    assertThat(image.getRGB(plotX, centre + 20)).isEqualTo(Color.WHITE.getRGB());
  }

  @Test
  void aWideIntervalStaysInsideTheFrame(@TempDir Path folder) throws IOException {
    LinePlot plot = new LinePlot("t", Scale.log("x"), Scale.log("y"));
    plot.add("exact", List.of(new LinePlot.Point(1, 100, 1, 10_000)));
    assertThat(texts(plot.figure("f", "").orElseThrow(), folder)).contains("10k");
  }

  @Test
  void everyWordOfAnSvgIsText(@TempDir Path folder) throws IOException {
    LinePlot plot = new LinePlot("Cost", Scale.log("size"), Scale.linear("µs"));
    plot.add("<a>&\uFFFF", List.of(new LinePlot.Point(200, 3)));
    assertThat(texts(plot.figure("f", "").orElseThrow(), folder))
        .contains("Cost", "size (log)", "µs", "200", "<a>&\uFFFD");
    HeatMap map = new HeatMap("Map", List.of("column"), List.of("row"));
    map.put(0, 0, 2, "twice");
    assertThat(texts(map.figure("f", "").orElseThrow(), folder))
        .containsExactlyInAnyOrder("Map", "column", "row", "twice");
  }

  private static List<String> texts(Figure figure, Path folder) throws IOException {
    figure.save(folder);
    return Jsoup.parse(Files.readString(folder.resolve("f.svg")), Parser.xmlParser())
        .select("text")
        .eachText();
  }

  @Test
  void whatAnAxisCannotShowIsSkipped() {
    LinePlot plot = new LinePlot("t", Scale.log("x"), Scale.log("y"));
    plot.add("exact", List.of(new LinePlot.Point(0, 1), new LinePlot.Point(1, Double.NaN)));
    assertThat(plot.figure("f", "")).isEmpty();
  }

  @Test
  void subjectsDifferInMarkerAndInColour() {
    List<SeriesStyle> styles = SyntheticRun.SUBJECTS.stream().map(SeriesStyle::of).toList();
    assertThat(styles).extracting(SeriesStyle::marker).doesNotHaveDuplicates();
    assertThat(styles).extracting(SeriesStyle::colour).doesNotHaveDuplicates();
    assertThat(SeriesStyle.of("brand-new")).isEqualTo(SeriesStyle.of("brand-new")).isNotIn(styles);
  }

  @Test
  void everySubjectOfARunHasItsOwnColour() {
    List<String> names = new ArrayList<>(SyntheticRun.SUBJECTS);
    names.addAll(List.of("adaptive", "k-slack", "sliding-quantile", "Aa", "BB"));
    IntStream.range(0, 22).forEach(i -> names.add("mine-" + i));
    List<SeriesStyle> styles = names.stream().map(SeriesStyle.among(names)).toList();
    assertThat(styles).extracting(SeriesStyle::colour).doesNotHaveDuplicates();

    List<String> backward = new ArrayList<>(names);
    Collections.reverse(backward);
    assertThat(names).map(SeriesStyle.among(backward)).isEqualTo(styles);
  }

  private static boolean isBlue(BufferedImage image, int x, int y) {
    return image.getRGB(x, y) == SeriesStyle.of("exact").colour().getRGB();
  }
}
