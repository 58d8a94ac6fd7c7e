package io.tidemark.enginetests;

import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.api.internal.TableEnvironmentInternal;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.command.SetOperation;
import org.apache.flink.types.Row;

/** The SQL snippet, run a statement at a time as the SQL client does, on the embedded cluster. */
record PastedSql(FlinkCluster cluster) implements PastedJob {
  @Override
  public String engine() {
    return "flink";
  }

  @Override
  public String key() {
    return "flink-sql";
  }

  @Override
  public String setting(long bound) {
    return "- INTERVAL '"
        + BigDecimal.valueOf(bound + 1, 3).stripTrailingZeros().toPlainString()
        + "' SECOND";
  }

  @Override
  public void run(String snippet, AdviceTrial trial, WindowCounts counts) throws Exception {
    StreamTableEnvironment tables = withEvents(trial);
    TableEnvironmentInternal client = (TableEnvironmentInternal) tables;
    List<String> statements = List.of(snippet.split("(?m);$"));
    for (String statement : statements.subList(0, statements.size() - 1)) {
      Operation operation = client.getParser().parse(statement).get(0);
      if (operation instanceof SetOperation set) {
        tables.getConfig().set(set.getKey().orElseThrow(), set.getValue().orElseThrow());
      } else {
        client.executeInternal(operation);
      }
    }
    String query = statements.get(statements.size() - 1);
    for (Row row : cluster.collect(tables.toDataStream(tables.sqlQuery(query)))) {
      counts.add(row.getField(0), row.<Long>getFieldAs("records"));
    }
  }

  /** Its settings would change the loss unless the snippet sets them. */
  private static StreamTableEnvironment withEvents(AdviceTrial trial) {
    FlinkPlayer.load(trial);
    StreamTableEnvironment tables =
        StreamTableEnvironment.create(new StreamExecutionEnvironment().setParallelism(1));
    tables.getConfig().setLocalTimeZone(ZoneId.of("Asia/Kathmandu"));
    tables.getConfig().set("table.exec.source.idle-timeout", "1 s");
    Schema.Builder schema =
        Schema.newBuilder().fromRowDataType(FlinkRows.type(trial.layout().example()));
    if (trial.layout() == Layout.KAFKA) {
      schema
          .columnByMetadata("stamped", "TIMESTAMP_LTZ(3)", "timestamp", true)
          .columnByExpression("later", "stamped + INTERVAL '1' HOUR");
    }
    tables.createTable(
        "events", TableDescriptor.forConnector(TraceConnector.NAME).schema(schema.build()).build());
    return tables;
  }
}
