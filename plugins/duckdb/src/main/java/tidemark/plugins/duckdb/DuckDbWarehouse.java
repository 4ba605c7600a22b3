package tidemark.plugins.duckdb;

import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.duckdb.DuckDBConnection;
import tidemark.adapters.destination.jdbc.JdbcSession;
import tidemark.adapters.destination.jdbc.JdbcWarehouse;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.adapters.destination.vendor.Scratch;
import tidemark.adapters.destination.vendor.Session;
import tidemark.adapters.destination.vendor.TemporaryTable;
import tidemark.ports.batch.Batch;
import tidemark.ports.destination.Layout.Field;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Finding;

/** DuckDB's catalogue and errors. The driver gives no codes, so errors are known by their text. */
record DuckDbWarehouse(DuckDbFile file) implements JdbcWarehouse {
  private static final Dialect DIALECT = new DuckDbDialect();
  private static final long LONGEST_LOG = 64 << 20;

  @Override
  public Dialect dialect() {
    return DIALECT;
  }

  @Override
  public Connection connect() throws SQLException {
    return file.connect();
  }

  @Override
  public boolean exists() {
    return Files.exists(file.path());
  }

  /** No other process can open the file while we have it. */
  @Override
  public Duration linger() {
    return Duration.ofSeconds(1);
  }

  /** The database's name comes first, or a schema named like it would be ambiguous. */
  @Override
  public Schema schema(Session session, Optional<String> name) throws SQLException {
    String database = session.query("SELECT current_database()", row -> row.text(1)).get(0);
    String schema = name.orElse("main");
    return new Schema(schema, DIALECT.quote(database) + "." + DIALECT.quote(schema));
  }

  /** The catalogue's views list every table before they filter. This finds one directly. */
  @Override
  public Optional<String> lookUp(Session session, Table table) throws SQLException {
    String sql =
        "SELECT \"default\" FROM (DESCRIBE %s) WHERE column_name = '_tm_deleted' AND \"default\" IS NOT NULL"
            .formatted(table.sql());
    try {
      return Optional.of(String.join("", session.query(sql, row -> row.text(1))));
    } catch (SQLException e) {
      if (says(e, "Table with name " + table.name() + " does not exist")) {
        return Optional.empty();
      }
      if (!says(e, "Catalog Error") && !says(e, "Binder Error")) {
        throw e;
      }
    }
    // A view whose table is gone cannot be described either.
    String views =
        "SELECT '' FROM duckdb_views() WHERE lower(schema_name) = lower(%s) AND lower(view_name) = lower(%s) AND NOT internal"
            .formatted(DIALECT.literal(table.schema().name()), DIALECT.literal(table.name()));
    return session.query(views, row -> row.text(1)).stream().findFirst();
  }

  @Override
  public Scratch scratch(Session session, Schema schema, String name, List<Field> columns)
      throws SQLException {

    return new TemporaryTable(session, DIALECT, schema, name, columns) {
      @Override
      public void add(Session session, Batch rows) throws SQLException {
        JdbcSession.inTransaction(
            session,
            unused -> {
              Chunks.append(session.unwrap(DuckDBConnection.class), table(), rows);
              return true;
            });
      }
    };
  }

  @Override
  public boolean createsWithRows() {
    return true;
  }

  @Override
  public void afterCommit() {
    file.checkpointBeyond(LONGEST_LOG);
  }

  @Override
  public void beforeHangUp() {
    file.checkpointBeyond(0);
  }

  @Override
  public List<Finding> check() {
    return file.obstacle().map(Finding::of).stream().toList();
  }

  @Override
  public boolean recover(Session session, SQLException error) {
    try {
      return outOfMemory(error) ? Memory.raise(session, headline(error)) : conflicts(error);
    } catch (SQLException e) {
      error.addSuppressed(e);
      return false;
    }
  }

  @Override
  public Failure classify(SQLException error) {
    if (says(error, "Could not set lock") || says(error, "used by another process")) {
      Matcher holder = Pattern.compile("held in (.+? \\(PID \\d+\\))").matcher(headline(error));
      return new Failure(
          Failure.Kind.TRANSIENT,
          "Another process has %s open%s."
              .formatted(file.path(), holder.find() ? ": " + holder.group(1) : ""),
          "Close it there. DuckDB lets only one process have a file that is being written.",
          error);
    }
    if (says(error, "not a valid DuckDB database")) {
      return failure(Failure.Kind.REFUSED, error, "Choose another path.");
    }
    if (outOfMemory(error)) {
      return failure(
          Failure.Kind.OTHER,
          error,
          "Free some disk space or memory, or exclude the widest columns.");
    }
    if (conflicts(error) || says(error, "invalidated") || says(error, "FATAL")) {
      return failure(Failure.Kind.TRANSIENT, error, "Run it again.");
    }
    if (says(error, "depend")) {
      return failure(
          Failure.Kind.REFUSED, error, "Drop the table's indexes, sync, and create them again.");
    }
    if (says(error, "Catalog Error") || says(error, "Binder Error")) {
      return failure(Failure.Kind.MISSING, error, CHANGED_BY_HAND);
    }
    return failure(
        Failure.Kind.OTHER, error, "Check the disk's free space and the file's permissions.");
  }

  private Failure failure(Failure.Kind kind, SQLException error, String remedy) {
    String message = "DuckDB says of " + file.path() + ": " + headline(error);
    return new Failure(kind, message.matches(".*[.!]") ? message : message + ".", remedy, error);
  }

  private static boolean outOfMemory(SQLException error) {
    return says(error, "Out of Memory")
        || says(error, "could not allocate")
        || says(error, "failed to pin")
        || says(error, "failed to allocate");
  }

  /** Besides a write conflict, a rival may have made the table since we looked. */
  private static boolean conflicts(SQLException error) {
    return says(error, "onflict") || says(error, "already exists");
  }

  private static boolean says(SQLException error, String words) {
    return headline(error).contains(words);
  }

  /** Later lines quote the statement. */
  private static String headline(SQLException error) {
    return String.valueOf(error.getMessage()).lines().findFirst().orElse("").strip();
  }
}
