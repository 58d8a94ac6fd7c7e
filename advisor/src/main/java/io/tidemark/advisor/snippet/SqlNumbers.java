package io.tidemark.advisor.snippet;

/** SQL for epoch numbers, which is the same in Flink and Spark. */
final class SqlNumbers {
  private SqlNumbers() {}

  /**
   * Epoch milliseconds, floored, or null for -1 and what is no number. The field may be text. The
   * decimal holds any long, and leaves room to multiply without rounding.
   */
  static String millis(TimeField time, String field) {
    String factor = time.millisPerUnit();
    return "CAST(FLOOR(NULLIF(TRY_CAST(%s AS DECIMAL(28, 9)), -1)%s) AS BIGINT)"
        .formatted(field, factor.equals("1") ? "" : " * " + factor);
  }
}
