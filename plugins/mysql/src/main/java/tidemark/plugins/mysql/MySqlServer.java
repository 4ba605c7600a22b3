package tidemark.plugins.mysql;

import java.sql.SQLException;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.mariadb.jdbc.Connection;
import tidemark.adapters.source.connection.Network;
import tidemark.adapters.source.connection.Session;
import tidemark.adapters.source.sql.Sql;
import tidemark.adapters.source.vendor.PlainDialect;
import tidemark.adapters.source.vendor.Server;
import tidemark.adapters.source.vendor.Zones;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Finding;
import tidemark.ports.source.Probe;
import tidemark.ports.type.Times;

/** One database of MySQL or MariaDB. */
final class MySqlServer implements Server {
  private static final String WITHOUT_SNAPSHOTS =
      """
      SELECT table_name, engine FROM information_schema.tables
      WHERE table_schema = DATABASE() AND table_type = 'BASE TABLE' AND engine NOT IN ('InnoDB', 'RocksDB')
      """;

  private final Endpoint endpoint;
  private final ColumnGrants grants;
  private final OpenTransactions openTransactions;

  MySqlServer(Endpoint endpoint, ColumnGrants grants) {
    this.grants = grants;
    this.endpoint = endpoint;
    this.openTransactions = new OpenTransactions(MySqlConnections.account(endpoint));
  }

  static boolean isMariaDb(Session session) throws SQLException {
    return session.unwrap(Connection.class).getContext().getVersion().isMariaDBServer();
  }

  @Override
  public DataSource dataSource() {
    return MySqlConnections.dataSource(endpoint);
  }

  @Override
  public Failure classify(SQLException error) {
    return MySqlErrors.classify(endpoint, error);
  }

  /** MariaDB has no id that belongs to its data. */
  @Override
  public Set<String> identity(Session session) throws SQLException {
    String database = "/" + endpoint.path();
    Set<String> names = new HashSet<>();
    names.add("mysql://" + Network.address(endpoint, MySqlConnections.DEFAULT_PORT) + database);
    if (!isMariaDb(session)) {
      names.add("mysql:" + session.one("SELECT @@server_uuid", row -> row.getString(1)) + database);
    }
    return Set.copyOf(names);
  }

  /** The system's zone is known only by an ambiguous abbreviation, so its offsets are asked for. */
  @Override
  public ZoneId zone(Session session) throws SQLException {
    return Zones.find(
        session,
        session.one("SELECT @@global.time_zone", row -> row.getString(1)),
        instant ->
            Sql.of(
                "TIMESTAMPDIFF(SECOND, '%1$s', CONVERT_TZ('%1$s', '+00:00', @@global.time_zone))"
                    .formatted(PlainDialect.digits(Times.wallClock(Times.micros(instant))))));
  }

  @Override
  public Probe probe(Session session) throws SQLException {
    return openTransactions.probe(session);
  }

  @Override
  public List<Finding> check(Session session) throws SQLException {
    return Stream.concat(grants.check(session).stream(), withoutSnapshots(session).stream())
        .toList();
  }

  private static List<Finding> withoutSnapshots(Session session) throws SQLException {
    return session.list(
        Sql.of(WITHOUT_SNAPSHOTS),
        row ->
            Finding.warning(
                "The table %s uses %s, which has no snapshots, so a read blocks its writers."
                    .formatted(row.getString(1), row.getString(2)),
                "Run: ALTER TABLE " + MySqlDialect.name(row.getString(1)) + " ENGINE = InnoDB;"));
  }
}
