package tidemark.plugins.synapse;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tidemark.adapters.destination.jdbc.JdbcSession;
import tidemark.adapters.destination.jdbc.JdbcWarehouse;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.adapters.destination.vendor.Retyping;
import tidemark.adapters.destination.vendor.Scratch;
import tidemark.adapters.destination.vendor.Session;
import tidemark.plugins.tds.Login;
import tidemark.ports.destination.Layout;
import tidemark.ports.destination.Layout.Field;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Finding;

/**
 * A dedicated SQL pool's sessions and catalogue.
 *
 * @param container null to load by bulk copy
 */
record SynapseWarehouse(Login login, @Nullable Container container) implements JdbcWarehouse {
  static final SynapseDialect DIALECT = new SynapseDialect();

  private static final int DEDICATED_POOL = 6;

  private static final String GUARDED =
"""
SELECT name FROM sys.masked_columns WHERE object_id = %1$s
UNION ALL SELECT COL_NAME(major_id, minor_id) FROM sys.database_permissions
WHERE class = 1 AND major_id = %1$s AND minor_id > 0 AND state = 'D'""";

  @Override
  public Dialect dialect() {
    return DIALECT;
  }

  @Override
  public Connection connect() throws SQLException {
    return JdbcSession.setUp(login.connect(), this::requirePool);
  }

  private void requirePool(Session session) throws SQLException {
    if (session.number("SELECT CAST(SERVERPROPERTY('EngineEdition') AS INT)") != DEDICATED_POOL) {
      throw Failure.refused(
          login.endpoint() + " is not a dedicated SQL pool.",
          "Name one in the URL. A serverless pool, Fabric and SQL Server will not do.");
    }
  }

  @Override
  public Schema schema(Session session, Optional<String> name) throws SQLException {
    String schema =
        name.isPresent()
            ? name.get()
            : session.query("SELECT COALESCE(SCHEMA_NAME(), N'dbo')").get(0).text(1);
    return new Schema(schema, DIALECT.quote(schema));
  }

  @Override
  public void createSchema(Session session, Schema schema) throws SQLException {
    if (session.query("SELECT name FROM sys.schemas WHERE name = " + name(schema)).isEmpty()) {
      session.update("CREATE SCHEMA " + schema.sql());
    }
  }

  @Override
  public Optional<String> lookUp(Session session, Table table) throws SQLException {
    if (table.name().startsWith("#")) {
      throw Failure.refused(
          "Synapse would take " + table.name() + " for a temporary table.",
          "Give the copy a name that does not start with #, with as.");
    }
    String sql =
        """
        SELECT COALESCE(d.name, N'') FROM sys.objects o
        LEFT JOIN sys.default_constraints d ON d.parent_object_id = o.object_id
        WHERE o.object_id = %s"""
            .formatted(id(table));
    return session.query(sql, row -> row.text(1)).stream().reduce(String::concat);
  }

  @Override
  public Scratch scratch(Session session, Schema schema, String name, List<Field> columns)
      throws SQLException {
    BulkScratch bulk = new BulkScratch(DIALECT.temporary(schema, name), columns);
    session.update(DIALECT.createTemporary(bulk.table(), bulk.definitions()));
    return container == null ? bulk : new CopyScratch(bulk, columns, container);
  }

  /** A table that gains a MAX column loses its columnstore, which leaves it a heap. */
  @Override
  public List<String> unindex(Session session, Table table, Layout from, Layout to)
      throws SQLException {
    Retyping.Guarded guarded =
        () -> session.query(GUARDED.formatted(id(table)), row -> row.text(1));
    Retyping.refuseToExpose(DIALECT, table, from, to, "mask or DENY", guarded);
    return SynapseTypes.fitColumnstore(to)
        ? List.of()
        : session.query(
            "SELECT name FROM sys.indexes WHERE type = 5 AND object_id = " + id(table),
            row -> "DROP INDEX %s ON %s".formatted(DIALECT.quote(row.text(1)), table.sql()));
  }

  @Override
  public List<Finding> check(Session session, Schema schema) throws SQLException {
    List<Finding> findings = new ArrayList<>(new Readiness(session, schema).check());
    if (container != null) {
      try {
        container.check();
      } catch (Failure failure) {
        findings.add(Finding.of(failure));
      }
    }
    return findings;
  }

  @Override
  public boolean recover(Session session, SQLException error) {
    return SynapseErrors.lostRace(error);
  }

  @Override
  public Duration firstPause() {
    return Duration.ofMillis(20);
  }

  @Override
  public Failure classify(SQLException error) {
    return new SynapseErrors(login.endpoint()).classify(error);
  }

  static String name(Schema schema) {
    return DIALECT.literal(DIALECT.spell(schema.name()));
  }

  private static String id(Table table) {
    return "OBJECT_ID(" + DIALECT.literal(table.sql()) + ")";
  }
}
