package io.tidemark.enginetests;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.RuntimeConverter;
import org.apache.flink.table.connector.source.DataStreamScanProvider;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsReadingMetadata;
import org.apache.flink.table.connector.source.abilities.SupportsWatermarkPushDown;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.types.DataType;

/** A connector that, like Kafka's, has a timestamp and takes the watermark into its splits. */
public final class TraceConnector implements DynamicTableSourceFactory {
  static final String NAME = "tidemark-trace";

  @Override
  public String factoryIdentifier() {
    return NAME;
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return Set.of();
  }

  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    return Set.of();
  }

  @Override
  public DynamicTableSource createDynamicTableSource(Context context) {
    FactoryUtil.createTableFactoryHelper(this, context).validate();
    return new Splits(context.getPhysicalRowDataType(), WatermarkStrategy.noWatermarks(), false);
  }

  private static final class Splits
      implements ScanTableSource, SupportsWatermarkPushDown, SupportsReadingMetadata {
    private DataType type;
    private WatermarkStrategy<RowData> strategy;
    private boolean withTimestamp;

    Splits(DataType type, WatermarkStrategy<RowData> strategy, boolean withTimestamp) {
      this.type = type;
      this.strategy = strategy;
      this.withTimestamp = withTimestamp;
    }

    @Override
    public void applyWatermark(WatermarkStrategy<RowData> pushed) {
      strategy = pushed;
    }

    @Override
    public Map<String, DataType> listReadableMetadata() {
      return Map.of("timestamp", DataTypes.TIMESTAMP_LTZ(3).notNull());
    }

    @Override
    public void applyReadableMetadata(List<String> keys, DataType produced) {
      withTimestamp = !keys.isEmpty();
      type = produced;
    }

    @Override
    public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
      DataStructureConverter converter = context.createDataStructureConverter(type);
      boolean timestamp = withTimestamp;
      return new DataStreamScanProvider() {
        @Override
        public DataStream<RowData> produceDataStream(
            ProviderContext ids, StreamExecutionEnvironment env) {
          return FlinkPlayer.stream(
              env,
              strategy,
              context.createTypeInformation(type),
              event -> row(event, timestamp, converter));
        }

        @Override
        public boolean isBounded() {
          return false;
        }
      };
    }

    private static RowData row(
        TraceEvent event, boolean timestamp, DataStructureConverter converter) {
      Layout layout = FlinkPlayer.layout();
      Map<String, Object> fields = layout.fields(event);
      if (timestamp) {
        fields.put("metadata", Instant.ofEpochMilli(layout.kafkaTimestamp(event)));
      }
      converter.open(RuntimeConverter.Context.create(Splits.class.getClassLoader()));
      return (RowData) converter.toInternal(FlinkRows.row(fields));
    }

    @Override
    public ChangelogMode getChangelogMode() {
      return ChangelogMode.insertOnly();
    }

    @Override
    public DynamicTableSource copy() {
      return new Splits(type, strategy, withTimestamp);
    }

    @Override
    public String asSummaryString() {
      return NAME;
    }
  }
}
