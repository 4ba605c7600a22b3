package tidemark.plugins.postgresql.destination;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.postgresql.util.PSQLException;
import tidemark.adapters.destination.jdbc.JdbcSession;
import tidemark.adapters.destination.jdbc.JdbcWarehouse;
import tidemark.adapters.destination.vendor.Cargo;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.adapters.destination.vendor.Scratch;
import tidemark.adapters.destination.vendor.Session;
import tidemark.adapters.destination.vendor.TemporaryTable;
import tidemark.plugins.postgresql.PostgresConnections;
import tidemark.plugins.postgresql.PostgresErrors;
import tidemark.ports.batch.Batch;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.destination.Layout;
import tidemark.ports.destination.Layout.Field;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Finding;

/** PostgreSQL's sessions, catalogue and errors. */
record PostgresWarehouse(Endpoint endpoint) implements JdbcWarehouse {
  private static final PostgresDialect DIALECT = new PostgresDialect();

  /** The first release with MERGE. */
  private static final int OLDEST_VERSION = 15;

  private static final List<String> SETTINGS =
      List.of(
          // Our statements follow each other at once, so a pause means a frozen writer.
          "SET idle_in_transaction_session_timeout = '30s'",
          // A waiting ALTER TABLE makes every later reader wait too.
          "SET lock_timeout = '60s'",
          "SET default_transaction_isolation = 'read committed'",
          "SET standard_conforming_strings = on",
          "SET TimeZone = 'UTC'",
          "SET extra_float_digits = 3",
          "SET bytea_output = 'hex'",
          "SET work_mem = '64MB'",
          "SET jit = off");

  /** What the second of two creators of a table, a schema or a table's row type is told. */
  private static final Set<String> DUPLICATE_STATES = Set.of("42P07", "42P06", "42710");

  @Override
  public Dialect dialect() {
    return DIALECT;
  }

  @Override
  public Connection connect() throws SQLException {
    return JdbcSession.setUp(PostgresConnections.dataSource(endpoint).getConnection(), this::setUp);
  }

  private void setUp(Session session) throws SQLException {
    int version = session.unwrap(Connection.class).getMetaData().getDatabaseMajorVersion();
    if (version < OLDEST_VERSION) {
      throw Failure.refused(
          endpoint + " is PostgreSQL " + version + ", which has no MERGE.",
          "Use PostgreSQL " + OLDEST_VERSION + " or newer as a destination.");
    }
    session.update(String.join("; ", SETTINGS));
  }

  @Override
  public Duration linger() {
    return Duration.ofMinutes(5);
  }

  @Override
  public Schema schema(Session session, Optional<String> name) throws SQLException {
    String schema =
        name.isPresent()
            ? name.get()
            : session.query("SELECT coalesce(current_schema(), '')", row -> row.text(1)).get(0);
    if (schema.isEmpty()) {
      throw Failure.refused(
          "The search_path of " + endpoint + " has no schema that this user may use.",
          "Set the option schema.");
    }
    return new Schema(schema, DIALECT.quote(schema));
  }

  /** IF NOT EXISTS would ask for the right to create it even where it exists. */
  @Override
  public void createSchema(Session session, Schema schema) throws SQLException {
    if (session.holds(
        "SELECT to_regnamespace(%s) IS NULL".formatted(DIALECT.literal(schema.sql())))) {
      session.update("CREATE SCHEMA " + schema.sql());
    }
  }

  /** A table that is dropped meanwhile is still listed, but its default reads as NULL. */
  @Override
  public Optional<String> lookUp(Session session, Table table) throws SQLException {
    String sql =
        """
        SELECT coalesce(pg_get_expr(d.adbin, d.adrelid), '') FROM pg_class c
        LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = '_tm_deleted' AND c.relkind = 'r'
        LEFT JOIN pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum
        WHERE c.oid = to_regclass(%s)
          AND (d.adbin IS NULL OR pg_get_expr(d.adbin, d.adrelid) IS NOT NULL)"""
            .formatted(DIALECT.literal(table.sql()));
    return session.query(sql, row -> row.text(1)).stream().findFirst();
  }

  @Override
  public Scratch scratch(Session session, Schema schema, String name, List<Field> columns)
      throws SQLException {
    return new TemporaryTable(session, DIALECT, schema, name, columns) {
      @Override
      public void add(Session session, Batch rows) throws SQLException {
        BinaryCopy.send(session, table(), rows);
      }
    };
  }

  @Override
  public Optional<Cargo> cargo() {
    return Optional.of(new SpooledRows(DIALECT));
  }

  @Override
  public boolean createsWithRows() {
    return true;
  }

  @Override
  public List<String> index(Session session, Table table, Layout layout) throws SQLException {
    List<String> missing = new Indexes(DIALECT, session, table.sql(), layout).missing();
    if (!missing.isEmpty()) {
      SpooledRows.endRivals(session, DIALECT, table.sql());
    }
    return missing;
  }

  @Override
  public List<String> indexNew(Session session, Table table, Layout layout, long rows)
      throws SQLException {
    SpooledRows.endRivals(session, DIALECT, table.sql());
    return new Indexes(DIALECT, session, table.sql(), layout).all(rows);
  }

  @Override
  public List<String> unindex(Session session, Table table, Layout from, Layout to)
      throws SQLException {
    SpooledRows.endRivals(session, DIALECT, table.sql());
    return new Indexes(DIALECT, session, table.sql(), to).stale();
  }

  @Override
  public List<Finding> check(Session session, Schema schema) throws SQLException {
    return Readiness.check(session, DIALECT.literal(schema.name()));
  }

  @Override
  public boolean recover(Session session, SQLException error) {
    String state = state(error);
    boolean catalogueRace =
        state.equals("23505") && String.valueOf(error.getMessage()).contains("\"pg_");
    return catalogueRace || DUPLICATE_STATES.contains(state) || state.equals("40P01");
  }

  @Override
  public Failure classify(SQLException error) {
    Failure failure = PostgresErrors.classify(endpoint, error);
    String state = state(error);
    if (state.equals("0A000") && failure.getMessage().contains("cannot alter type")) {
      return new Failure(
          Failure.Kind.REFUSED,
          failure.getMessage() + detail(error),
          "The source's type has changed. Drop what depends on the column, sync, and create it again.",
          error);
    }
    String remedy =
        switch (state) {
          case "42501" ->
              "Run tidemark check, which names the grant. Only a table's owner can alter it.";
          case "42703" -> CHANGED_BY_HAND;
          case "22P05" -> "Use a database whose encoding is UTF8.";
          case "55P03" -> "End the transaction that holds the table's lock; pg_locks shows it.";
          default -> failure.remedy();
        };
    return new Failure(failure.kind(), failure.getMessage(), remedy, error);
  }

  private static String detail(SQLException error) {
    var server = error instanceof PSQLException postgres ? postgres.getServerErrorMessage() : null;
    return server == null || server.getDetail() == null ? "" : " The " + server.getDetail() + ".";
  }

  private static String state(SQLException error) {
    return String.valueOf(error.getSQLState());
  }
}
