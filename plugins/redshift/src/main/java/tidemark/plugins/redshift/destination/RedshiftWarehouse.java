package tidemark.plugins.redshift.destination;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import tidemark.plugins.redshift.connection.Connections;
import tidemark.plugins.redshift.connection.ServerError;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.destination.Layout;
import tidemark.ports.destination.Layout.Field;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Finding;
import tidemark.ports.type.Type;

/** Redshift's sessions and catalogue, and the choice of a transport. */
final class RedshiftWarehouse implements JdbcWarehouse {
  private static final String ISOLATION =
      "SELECT database_isolation_level FROM svv_redshift_databases WHERE database_name = current_database()";
  private static final List<String> SETTINGS =
      List.of("SET timezone TO 'UTC'", "SET extra_float_digits TO 2");

  private final Endpoint endpoint;
  private final long fileBytes;
  private volatile boolean serializable = true;
  private final Dialect dialect = new RedshiftDialect(() -> serializable);
  private @Nullable Bucket bucket;

  RedshiftWarehouse(Endpoint endpoint, long fileBytes) {
    this.endpoint = endpoint;
    this.fileBytes = fileBytes;
  }

  /** What follows FROM to give a table's entry in the catalogue, as {@code c}. */
  static String relation(Dialect dialect, Table table) {
    return "pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname = %s AND c.relname = %s"
        .formatted(
            Literals.text(table.schema().name()), Literals.text(dialect.spell(table.name())));
  }

  @Override
  public Dialect dialect() {
    return dialect;
  }

  @Override
  public Connection connect() throws SQLException {
    return JdbcSession.setUp(
        Connections.open(endpoint),
        session -> {
          session.run(SETTINGS);
          serializable = !hasSnapshotIsolation(session);
        });
  }

  /** Where Redshift will not tell, commits take turns, which is right under either level. */
  private static boolean hasSnapshotIsolation(Session session) throws SQLException {
    try {
      return session.query(ISOLATION).stream()
          .anyMatch(row -> "Snapshot Isolation".equalsIgnoreCase(row.optionalText(1)));
    } catch (SQLException e) {
      if (new ServerError(e).says("^08")) {
        throw e;
      }
      return false;
    }
  }

  @Override
  public Schema schema(Session session, Optional<String> name) throws SQLException {
    String schema =
        name.isPresent()
            ? dialect.spell(name.get())
            : session.query("SELECT current_schema()").get(0).optionalText(1);
    if (schema == null
        || schema.isEmpty()
        || schema.getBytes(UTF_8).length > dialect.naming().maxBytes()) {
      throw Failure.refused(
          "There is no usable schema for the tables in " + endpoint + ".",
          "Set the option schema to a name of 1 to 127 bytes.");
    }
    return new Schema(schema, dialect.quote(schema));
  }

  /** IF NOT EXISTS would ask for the right to create it even where it exists. */
  @Override
  public void createSchema(Session session, Schema schema) throws SQLException {
    if (session
        .query("SELECT 1 FROM pg_namespace WHERE nspname = " + Literals.text(schema.name()))
        .isEmpty()) {
      session.update("CREATE SCHEMA " + schema.sql());
    }
  }

  @Override
  public Optional<String> lookUp(Session session, Table table) throws SQLException {
    String sql =
        """
        SELECT coalesce(pg_get_expr(d.adbin, d.adrelid), '') FROM %s
        LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = '_tm_deleted' AND c.relkind = 'r'
        LEFT JOIN pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum""";
    return session.query(sql.formatted(relation(dialect, table)), row -> row.text(1)).stream()
        .findFirst();
  }

  @Override
  public Scratch scratch(Session session, Schema schema, String name, List<Field> columns)
      throws SQLException {
    Optional<Bucket> staging = bucket();
    if (staging.isEmpty()) {
      return new Inserts(session, dialect, schema, name, columns);
    }
    Inserts table = new Inserts(session, dialect, schema, name, CopyFromS3.landing(columns));
    return new CopyFromS3(table, columns, staging.get(), fileBytes);
  }

  @Override
  public List<String> index(Session session, Table table, Layout layout) throws SQLException {
    return new UniqueKey(dialect, table, layout).declare(session);
  }

  @Override
  public List<String> unindex(Session session, Table table, Layout from, Layout to)
      throws SQLException {
    for (Retyping retyping : Retyping.between(dialect, from, to)) {
      if (retyping.from().equals(Type.BYTES) && Types.isText(retyping.to())) {
        refuseToCut(session, table, retyping.column());
      }
    }
    return new UniqueKey(dialect, table, to).dropOthers(session);
  }

  /** Bytes become text as hexadecimal digits, and a VARCHAR holds only so many of those. */
  private void refuseToCut(Session session, Table table, String column) throws SQLException {
    String tooLong =
        "SELECT 1 FROM %s WHERE OCTET_LENGTH(%s) > %s"
            .formatted(table.sql(), dialect.quote(column), Literals.HEX_BYTES);
    if (session.holds(dialect.exists(tooLong))) {
      throw Failure.refused(
          "The column %s of %s has become text, but Redshift holds bytes in it that are too long for that."
              .formatted(column, table.name()),
          "Keep it as bytes with the option types, or drop the table to load it again.");
    }
  }

  @Override
  public List<Finding> check(Session session, Schema schema) throws SQLException {
    List<Finding> findings = new ArrayList<>(Readiness.check(session, schema));
    try {
      bucket()
          .ifPresentOrElse(
              Bucket::probe,
              () ->
                  findings.add(
                      Finding.warning(
                          "Rows go into Redshift by INSERT, which is slow for large tables.",
                          "Set the option bucket, so that they go through S3 and COPY.")));
    } catch (Failure failure) {
      findings.add(Finding.of(failure));
    }
    return findings;
  }

  @Override
  public boolean recover(Session session, SQLException error) {
    return Errors.lostRace(error);
  }

  @Override
  public Duration firstPause() {
    return Duration.ofMillis(20);
  }

  @Override
  public Failure classify(SQLException error) {
    return Errors.classify(endpoint, error);
  }

  /** Made at first use, because a run that loads nothing need not wait for S3's client. */
  private synchronized Optional<Bucket> bucket() {
    if (bucket == null) {
      bucket =
          endpoint
              .get(Bucket.LOCATION)
              .map(location -> new Bucket(endpoint, location))
              .orElse(null);
    }
    return Optional.ofNullable(bucket);
  }
}
