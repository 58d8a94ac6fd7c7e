package io.tidemark.reports.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.tidemark.core.text.Text;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.stat.inference.TTest;
import org.junit.jupiter.api.Test;

class MeasureTest {
  @Test
  void pValueIsWelchsOnTheLogarithms() {
    List<Double> a = List.of(100.0, 104.0, 97.0, 101.0);
    List<Double> b = List.of(108.0, 120.0, 99.0, 111.0, 115.0);
    double expected = new TTest().tTest(logs(a), logs(b));
    assertThat(Measure.of(a).over(Measure.of(b)).pValue()).isCloseTo(expected, within(1e-12));
  }

  @Test
  void oneForkHasAValueButNoIntervalAndNoTest() {
    Measure ratio = Measure.of(List.of(8.0)).over(Measure.of(List.of(2.0, 2.0)));
    assertThat(ratio.interval().text()).isEqualTo("4");
    assertThat(ratio.pValue()).isNaN();
  }

  @Test
  void identicalForksDoNotDivideByZero() {
    Measure two = Measure.of(List.of(2.0, 2.0));
    assertThat(two.over(two).interval().text()).isEqualTo("1 [1, 1]");
    assertThat(two.over(two).pValue()).isEqualTo(1);
  }

  @Test
  void holmStepsDownAndSkipsWhatWasNotTested() {
    double[] adjusted = Significance.holm(new double[] {0.04, Double.NaN, 0.01, 0.03, 0.9});
    assertThat(Arrays.stream(adjusted).mapToObj(Text::number))
        .containsExactly("0.09", "n/a", "0.04", "0.09", "0.9");
  }

  @Test
  void costModelNeedsThreeSizesAndShowsAMisfit() {
    assertThat(CostModel.fit(Map.of(1.0, List.of(2.0), 10.0, List.of(11.0)))).isEmpty();
    Map<Double, List<Double>> square =
        Map.of(1.0, List.of(1.0), 10.0, List.of(100.0), 100.0, List.of(1e4));
    assertThat(CostModel.fit(square).orElseThrow().worstMisfit()).isGreaterThan(0.5);
  }

  private static double[] logs(List<Double> values) {
    return values.stream().mapToDouble(Math::log).toArray();
  }
}
