package tidemark.plugins.example;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tidemark.adapters.destination.jdbc.JdbcSession;
import tidemark.adapters.destination.jdbc.JdbcWarehouse;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.adapters.destination.vendor.Session;
import tidemark.ports.destination.Layout;
import tidemark.ports.failure.Failure;

/** H2's sessions, catalogue and indexes. Rows arrive by the adapter's batched INSERTs. */
record H2Warehouse(H2Server server) implements JdbcWarehouse {
  private static final Dialect DIALECT = new H2Dialect();

  /**
   * A deadlock; a wait for a lock that ran out, which is how H2 ends a deadlock in its catalogue;
   * and what the second of two is told who make the same table, column, schema or checkpoint.
   */
  private static final Set<String> RACES =
      Set.of("40001", "HYT00", "42S01", "42S21", "90078", "23505");

  @Override
  public Dialect dialect() {
    return DIALECT;
  }

  @Override
  public Connection connect() throws SQLException {
    return JdbcSession.setUp(server.connect(Map.of("TIME ZONE", "UTC")), this::requireExactText);
  }

  private void requireExactText(Session session) throws SQLException {
    if (session.holds("SELECT CAST('a' AS VARCHAR) = 'A' OR 'é' = U&'e\\0301' OR 'a' = 'a '")) {
      throw Failure.refused(
          server.endpoint() + " takes some different texts for equal, and would merge their keys.",
          "Use a database without IGNORECASE and without a COLLATION.");
    }
  }

  @Override
  public Optional<String> lookUp(Session session, Table table) throws SQLException {
    String sql =
        "SELECT COALESCE(REMARKS, '') FROM INFORMATION_SCHEMA.COLUMNS WHERE TABLE_SCHEMA = %s AND TABLE_NAME = %s"
            .formatted(name(table.schema().name()), name(table.name()));
    return session.query(sql, row -> row.text(1)).stream().reduce(String::concat);
  }

  /** Without it, a merge would scan the table once for each row. */
  @Override
  public List<String> index(Session session, Table table, Layout layout) {
    String key = layout.key().stream().map(DIALECT::quote).collect(joining(", "));
    return key.isEmpty()
        ? List.of()
        : List.of(
            "CREATE INDEX IF NOT EXISTS %s ON %s (%s)"
                .formatted(keyIndex(table), table.sql(), key));
  }

  /** H2 rewrites a table and its indexes to change a column, so keeping this would save nothing. */
  @Override
  public List<String> unindex(Session session, Table table, Layout from, Layout to) {
    return List.of("DROP INDEX IF EXISTS " + keyIndex(table));
  }

  /** Two that create a schema at the same moment can get past the check, to an internal error. */
  @Override
  public boolean recover(Session session, SQLException error) {
    return RACES.contains(String.valueOf(error.getSQLState()))
        || String.valueOf(error.getMessage()).contains("object already exists");
  }

  @Override
  public Failure classify(SQLException error) {
    return server.classify(error);
  }

  private static String keyIndex(Table table) {
    return table.schema().sql() + "." + DIALECT.quote("_tm_key_" + table.name());
  }

  private static String name(String name) {
    return DIALECT.literal(DIALECT.spell(name));
  }
}
