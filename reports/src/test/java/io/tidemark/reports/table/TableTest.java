package io.tidemark.reports.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.core.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "=1+1|'=1+1",
        "@SUM(A1)|'@SUM(A1)",
        "-2+3|'-2+3",
        "+cmd|'+cmd",
        "` =1`|' =1",
        "-2.5|-2.5",
        "1,234|1234",
        "a,b|\"a,b\""
      })
  void aSpreadsheetRunsNoCellAndStillGetsNumbers(String cell, String written) throws IOException {
    table(cell).save(folder);
    assertThat(Files.readAllLines(folder.resolve("t.csv"))).containsExactly("name", written);
  }

  @Test
  void aHeaderAndAColumnOfTextKeepTheirCommas() throws IOException {
    List<List<String>> rows = List.of(List.of("1,234", "1,234"), List.of("name", "n/a"));
    new Table("t", "T", List.of("value", "5,000"), rows).save(folder);
    assertThat(Files.readAllLines(folder.resolve("t.csv")))
        .containsExactly("value,\"5,000\"", "\"1,234\",1234", "name,");
  }

  @Test
  void markdownKeepsItsRowsAndMakesNoLinks() {
    assertThat(table("a|b\n[c](d) 5 [4, 6]").markdown()).endsWith("| a\\|b [c\\](d) 5 [4, 6] |\n");
  }

  @Test
  void latexRunsNoCell() throws IOException {
    List<List<String>> rows =
        List.of(List.of("[\\input{x}]\n--a_b&^", "5% [4, 6]"), List.of("*", "7"));
    new Table("t", "T\n\\bad", List.of("name", "#"), rows).save(folder);
    assertThat(Files.readAllLines(folder.resolve("t.tex")))
        .containsExactly(
            "% T \\bad",
            "\\begin{tabular}{lr}",
            "\\hline",
            "name & \\# \\\\",
            "\\hline",
            "{}[\\textbackslash{}input\\{x\\}] -{}-a\\_b\\&\\textasciicircum{} & 5\\% [4, 6] \\\\",
            "{}* & 7 \\\\",
            "\\hline",
            "\\end{tabular}");
  }

  @Test
  void numbersHaveThreeDigits() {
    assertThat(DoubleStream.of(0.00123456, 12.345, 100, 1234.5, Double.NaN).mapToObj(Text::number))
        .containsExactly("0.00123", "12.3", "100", "1,235", "n/a");
  }

  private static Table table(String cell) {
    return new Table("t", "T", List.of("name"), List.of(List.of(cell)));
  }
}
