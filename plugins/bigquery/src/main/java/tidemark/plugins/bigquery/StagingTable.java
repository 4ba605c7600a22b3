package tidemark.plugins.bigquery;

import com.google.cloud.bigquery.BigQueryException;
import com.google.cloud.bigquery.FormatOptions;
import com.google.cloud.bigquery.JobInfo;
import com.google.cloud.bigquery.Schema;
import com.google.cloud.bigquery.StandardTableDefinition;
import com.google.cloud.bigquery.TableId;
import com.google.cloud.bigquery.TableInfo;
import com.google.cloud.bigquery.WriteChannelConfiguration;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.slf4j.LoggerFactory;
import tidemark.adapters.destination.parquet.ParquetFile;
import tidemark.adapters.destination.parquet.ParquetFiles;
import tidemark.adapters.destination.parquet.ParquetScratch;
import tidemark.adapters.destination.vendor.Session;
import tidemark.ports.destination.Layout.Field;

/**
 * A table for one load, filled by load jobs from Parquet files. Each load has its own, because a
 * table takes only 1,500 load jobs a day. It expires, so that a crash leaves nothing for long.
 */
final class StagingTable extends ParquetScratch {
  static final Duration LIFETIME = Duration.ofDays(2);

  private final Jobs jobs;
  private final TableId id;
  private final Schema schema;

  private StagingTable(Jobs jobs, TableId id, List<Field> columns) {
    super(
        "`%s`.`%s`.`%s`".formatted(id.getProject(), id.getDataset(), id.getTable()),
        columns,
        Types::inFile,
        ParquetFiles.FILE_BYTES,
        1);
    this.jobs = jobs;
    this.id = id;
    this.schema =
        Schema.of(
            columns.stream()
                .map(
                    column ->
                        com.google.cloud.bigquery.Field.of(
                            column.name(), Types.stored(column.type())))
                .toList());
  }

  static StagingTable create(Jobs jobs, String dataset, String name, List<Field> columns) {
    TableId id =
        TableId.of(
            jobs.client().getOptions().getProjectId(),
            dataset,
            name + "_" + UUID.randomUUID().toString().replace("-", ""));
    StagingTable table = new StagingTable(jobs, id, columns);
    Trouble.unlessDuplicate(
        () ->
            jobs.client()
                .create(
                    TableInfo.newBuilder(id, StandardTableDefinition.of(table.schema))
                        .setExpirationTime(Instant.now().plus(LIFETIME).toEpochMilli())
                        .build()));
    return table;
  }

  /** The table outlives any session, so it goes in {@link #close}, after a failure too. */
  @Override
  public void drop(Session session) {}

  @Override
  public void close() {
    super.close();
    try {
      jobs.client().delete(id);
    } catch (BigQueryException e) {
      LoggerFactory.getLogger(StagingTable.class).debug("{} is left to expire", id.getTable(), e);
    }
  }

  /** It fails for good, since the jobs have already been tried again as far as that helps. */
  @Override
  protected void send(Session session, List<ParquetFile> full) {
    try {
      jobs.load(
          full.get(0),
          WriteChannelConfiguration.newBuilder(id, FormatOptions.parquet())
              // Without a schema, wall-clock times would be taken for instants.
              .setSchema(schema)
              .setDecimalTargetTypes(List.of("NUMERIC", "BIGNUMERIC"))
              .setCreateDisposition(JobInfo.CreateDisposition.CREATE_NEVER)
              .setWriteDisposition(JobInfo.WriteDisposition.WRITE_APPEND)
              .setLabels(Jobs.LABELS)
              .build());
    } catch (BigQueryException e) {
      throw Trouble.failure(e);
    }
  }
}
