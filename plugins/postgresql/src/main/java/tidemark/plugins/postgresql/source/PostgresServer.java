package tidemark.plugins.postgresql.source;

import static tidemark.plugins.postgresql.source.PostgresDialect.literal;

import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.sql.DataSource;
import org.postgresql.PGConnection;
import tidemark.adapters.source.connection.Network;
import tidemark.adapters.source.connection.Session;
import tidemark.adapters.source.sql.Sql;
import tidemark.adapters.source.vendor.Server;
import tidemark.adapters.source.vendor.Zones;
import tidemark.plugins.postgresql.PostgresConnections;
import tidemark.plugins.postgresql.PostgresErrors;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Finding;
import tidemark.ports.source.Probe;

/** One PostgreSQL database. */
final class PostgresServer implements Server {
  /** The name of connections that only ever read. */
  static final String APPLICATION = "tidemark source";

  private static final String TOO_MANY_CONNECTIONS = "53300";

  /** A conflict with recovery, the only one that a reader can have, and a snapshot too old. */
  private static final Set<String> TOO_LONG = Set.of("40001", "72000");

  private final Endpoint endpoint;
  private final OpenTransactions openTransactions = new OpenTransactions();

  PostgresServer(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  @Override
  public DataSource dataSource() {
    return PostgresConnections.dataSource(endpoint, APPLICATION);
  }

  @Override
  public Failure classify(SQLException error) {
    Failure failure = PostgresErrors.classify(endpoint, error);
    return TOO_LONG.contains(String.valueOf(error.getSQLState()))
        ? Failure.cutShort(
            failure.getMessage(),
            "On a standby, raise max_standby_streaming_delay or set hot_standby_feedback = on.",
            error)
        : failure;
  }

  /** The schema is part of it, since it decides which table a plain name means. */
  @Override
  public Set<String> identity(Session session) throws SQLException {
    String schema =
        endpoint.get(PostgresSourceConnector.SCHEMA).filter(s -> !s.equals("public")).orElse("");
    return session.one(
        "SELECT current_database(), has_function_privilege('pg_control_system()', 'EXECUTE')",
        row -> {
          String database = "/" + row.getString(1) + (schema.isEmpty() ? "" : "?schema=" + schema);
          Set<String> names = new HashSet<>();
          names.add(
              "postgresql://"
                  + Network.address(endpoint, PostgresConnections.DEFAULT_PORT)
                  + database);
          if (row.getBoolean(2)) {
            String cluster = "SELECT system_identifier FROM pg_control_system()";
            names.add("postgresql:" + session.one(cluster, id -> id.getString(1)) + database);
          }
          return Set.copyOf(names);
        });
  }

  @Override
  public ZoneId zone(Session session) throws SQLException {
    String name = zoneName(session);
    return Zones.find(
        session,
        name,
        instant ->
            Sql.of(
                "extract(epoch FROM to_timestamp(%1$s) AT TIME ZONE %2$s)::bigint - %1$s"
                    .formatted(instant.getEpochSecond(), literal(name))));
  }

  @Override
  public Probe probe(Session session) throws SQLException {
    return openTransactions.probe(session);
  }

  @Override
  public List<Finding> check(Session session) throws SQLException {
    String encoding = session.unwrap(PGConnection.class).getParameterStatus("server_encoding");
    List<Finding> findings = new ArrayList<>(PartialAccess.findings(session));
    if ("SQL_ASCII".equals(encoding)) {
      findings.add(
          Finding.warning(
              "The database's encoding is SQL_ASCII, so a table fails if its text is not UTF-8.",
              "Read such a column in a query, as convert_to(column, 'SQL_ASCII')."));
    }
    return findings;
  }

  private String zoneName(Session session) throws SQLException {
    try {
      return Greeting.zone(endpoint);
    } catch (SQLException e) {
      if (!TOO_MANY_CONNECTIONS.equals(e.getSQLState())) {
        throw e;
      }
      // The role may not log in once more. initdb sets the zone of the log to the server's.
      return session.one("SELECT current_setting('log_timezone')", row -> row.getString(1));
    }
  }
}
