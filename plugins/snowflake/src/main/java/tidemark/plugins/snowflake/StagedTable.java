package tidemark.plugins.snowflake;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import net.snowflake.client.api.exception.ErrorCode;
import tidemark.adapters.destination.parquet.ParquetFile;
import tidemark.adapters.destination.parquet.ParquetScratch;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.adapters.destination.vendor.Row;
import tidemark.adapters.destination.vendor.Session;
import tidemark.adapters.destination.vendor.TemporaryTable;
import tidemark.adapters.destination.vendor.Warehouse.Schema;
import tidemark.ports.destination.Layout.Field;

/**
 * The transport: Parquet files, PUT to a stage, and COPY INTO a table. The stage is temporary like
 * the table, so Snowflake itself removes what a crash leaves in either.
 */
final class StagedTable extends ParquetScratch {
  /** The most that one COPY may name. */
  private static final int MOST_FILES = 1000;

  /** The scanner reads times by their logical types, and bytes as bytes. */
  private static final String COPY =
      """
      COPY INTO %s FROM (SELECT %s FROM %s)
      FILES = (%s)
      FILE_FORMAT = (TYPE = PARQUET USE_VECTORIZED_SCANNER = TRUE) ON_ERROR = ABORT_STATEMENT PURGE = TRUE""";

  private final Dialect dialect;
  private final List<Field> columns;
  private final String stage;
  private final List<ParquetFile> uploaded = new ArrayList<>();
  private boolean hasStage;

  StagedTable(
      Session session,
      Dialect dialect,
      Schema schema,
      String name,
      List<Field> columns,
      long fileBytes)
      throws SQLException {
    super(
        TemporaryTable.create(session, dialect, schema, name, columns),
        columns,
        Types::inParquet,
        fileBytes,
        1);
    this.dialect = dialect;
    this.columns = columns;
    this.stage = dialect.temporary(schema, name + "_files");
  }

  @Override
  public void flush(Session session) throws SQLException {
    super.flush(session);
    while (!uploaded.isEmpty()) {
      List<ParquetFile> some = uploaded.subList(0, Math.min(uploaded.size(), MOST_FILES));
      copy(session, some);
      some.clear();
    }
  }

  @Override
  public void drop(Session session) throws SQLException {
    if (hasStage) {
      session.update("DROP STAGE " + stage);
    }
    super.drop(session);
  }

  /** The driver's uploadStream would hold the whole file in memory. */
  @Override
  protected void send(Session session, List<ParquetFile> full) throws SQLException {
    ParquetFile file = full.get(0);
    if (!hasStage) {
      session.update("CREATE TEMPORARY STAGE " + stage);
      hasStage = true;
    }
    List<Row> outcome =
        session.query(
            "PUT %s %s AUTO_COMPRESS = FALSE SOURCE_COMPRESSION = NONE OVERWRITE = TRUE"
                .formatted(dialect.literal("file://" + file.path()), location()));
    if (outcome.size() != 1 || !outcome.get(0).values().contains("UPLOADED")) {
      throw failed(ErrorCode.UPLOAD_ERROR, "A file was not uploaded: " + outcome);
    }
    uploaded.add(file);
  }

  /** Matching columns by name instead would read the text \N as NULL, and may refuse "". */
  private void copy(Session session, List<ParquetFile> some) throws SQLException {
    String values =
        columns.stream()
            .map(column -> "$1:" + column.name() + "::" + Types.of(column.type()).name())
            .collect(joining(", "));
    String names = some.stream().map(file -> dialect.literal(file.name())).collect(joining(", "));
    long loaded = session.update(COPY.formatted(table(), values, location(), names));
    long written = some.stream().mapToLong(ParquetFile::rows).sum();
    if (loaded != written) {
      throw failed(ErrorCode.IO_ERROR, "COPY loaded %s of %s rows".formatted(loaded, written));
    }
  }

  private String location() {
    return dialect.literal("@" + stage);
  }

  private static SQLException failed(ErrorCode code, String message) {
    return new SQLException(message, code.getSqlState(), code.getMessageCode());
  }
}
