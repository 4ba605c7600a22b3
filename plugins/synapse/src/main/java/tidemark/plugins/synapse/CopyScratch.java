package tidemark.plugins.synapse;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import tidemark.adapters.destination.parquet.ParquetFile;
import tidemark.adapters.destination.parquet.ParquetFiles;
import tidemark.adapters.destination.parquet.ParquetScratch;
import tidemark.adapters.destination.vendor.Session;
import tidemark.ports.batch.Batch;
import tidemark.ports.destination.Layout.Field;
import tidemark.ports.failure.Failure;

/** A temporary table that is filled by COPY INTO, from Parquet files in a Blob container. */
final class CopyScratch extends ParquetScratch {
  /** COPY refuses a row of more bytes. Bulk copy has no such limit. */
  private static final int WIDEST_ROW = 1_000_000;

  /** More than any value of fixed width takes. */
  private static final int COLUMN_BYTES = 64;

  private final BulkScratch bulk;
  private final Container container;

  CopyScratch(BulkScratch bulk, List<Field> columns, Container container) {
    super(bulk.table(), columns, type -> Wire.of(type).type(), ParquetFiles.FILE_BYTES, 1);
    this.bulk = bulk;
    this.container = container;
  }

  @Override
  public String rows() {
    return bulk.rows();
  }

  /** A byte of UTF-8 may take two in the pool. */
  @Override
  protected boolean divert(Session session, Batch rows) throws SQLException {
    boolean wide = hasRowOver(rows, (WIDEST_ROW - COLUMN_BYTES * rows.vectors().size()) / 2);
    if (wide) {
      bulk.add(session, rows);
    }
    return wide;
  }

  @Override
  protected void send(Session session, List<ParquetFile> full) throws SQLException {
    ParquetFile file = full.get(0);
    String count = "SELECT COUNT_BIG(*) FROM " + table();
    long before = session.number(count);
    container.lend(file, (url, signature) -> copy(session, url, signature));
    // A COPY that finds no file succeeds, and missing rows would then be taken for deleted.
    long copied = session.number(count) - before;
    if (copied != file.rows()) {
      throw new Failure(
          Failure.Kind.TRANSIENT,
          "COPY INTO loaded %s of the %s rows of %s.".formatted(copied, file.rows(), file.name()),
          "See that nothing else removes files from the folder that the option storage names.");
    }
  }

  /** The signature is a secret, so this passes by the session's log, and errors lose it. */
  private void copy(Session session, String url, String signature) throws SQLException {
    String sql =
        """
        COPY INTO %s FROM '%s'
        WITH (FILE_TYPE = 'PARQUET', COMPRESSION = 'SNAPPY', \
        CREDENTIAL = (IDENTITY = 'Shared Access Signature', SECRET = '?%s'))"""
            .formatted(table(), url.replace("'", "''"), signature.replace("'", "''"));
    try (Statement statement = session.unwrap(Connection.class).createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      String said = String.valueOf(e.getMessage()).replaceAll("sig=[^&'\"\\s]*", "sig=***");
      throw new SQLException(said, e.getSQLState(), e.getErrorCode(), e.getCause());
    }
  }
}
