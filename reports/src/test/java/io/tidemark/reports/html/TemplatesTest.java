package io.tidemark.reports.html;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.reports.table.Table;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;

class TemplatesTest {
  @Test
  void cellsStayText() throws IOException {
    Table table = new Table("t", "T", List.of("name", "n"), List.of(List.of("<script>", "1,000")));
    Document page = Jsoup.parse(Templates.render("table", table));
    assertThat(page.select("td").eachText()).containsExactly("<script>", "1,000");
    assertThat(page.select("td.number").eachText()).containsExactly("1,000");
  }

  @Test
  void headHoldsTheStyles() throws IOException {
    assertThat(Templates.render("head", Map.of("title", "a<b"))).contains("a&lt;b", ".figures");
  }
}
