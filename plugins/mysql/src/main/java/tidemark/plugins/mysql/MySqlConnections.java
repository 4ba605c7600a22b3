package tidemark.plugins.mysql;

import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;
import org.mariadb.jdbc.Configuration;
import org.mariadb.jdbc.Driver;
import tidemark.adapters.source.connection.Network;
import tidemark.adapters.source.connection.TunnelSockets;
import tidemark.adapters.source.connection.Watchdog;
import tidemark.adapters.source.connection.WatchedSockets;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.connector.Option;

/** Connects to MySQL or MariaDB. */
final class MySqlConnections {
  static final int DEFAULT_PORT = 3306;

  /**
   * Of the server's SQL modes, only the two that the user's own SQL may rely on are kept. The
   * limits are lifted because a read lasts as long as the destination makes it wait.
   */
  private static final String SETTINGS =
      """
      SET time_zone = '+00:00', sql_mode = CONCAT_WS(',', 'ALLOW_INVALID_DATES',
        IF(FIND_IN_SET('ANSI_QUOTES', @@sql_mode), 'ANSI_QUOTES', NULL),
        IF(FIND_IN_SET('PIPES_AS_CONCAT', @@sql_mode), 'PIPES_AS_CONCAT', NULL)),
      net_write_timeout = 86400, wait_timeout = 86400, sql_select_limit = 18446744073709551615,
      sql_big_selects = 1, sql_auto_is_null = 0, max_sort_length = 8192, completion_type = 0
      /*!80003 , max_execution_time = 0, information_schema_stats_expiry = 0 */
      /*M!100300 , max_statement_time = 0, idle_transaction_timeout = 0, idle_readonly_transaction_timeout = 0 */
      """;

  static {
    Wire.teachDriverVectors();
  }

  private MySqlConnections() {}

  static DataSource dataSource(Endpoint endpoint) {
    return Watchdog.over(endpoint, () -> connect(endpoint), new MySqlWitness());
  }

  private static Connection connect(Endpoint endpoint) throws SQLException {
    Connection connection = Driver.connect(configuration(endpoint));
    try (Statement statement = connection.createStatement()) {
      statement.execute(SETTINGS);
      statement.execute("SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  private static Configuration configuration(Endpoint endpoint) throws SQLException {
    int millis = (int) Network.CONNECT_TIMEOUT.toMillis();
    String sockets =
        TunnelSockets.ticket(endpoint)
            .map(MySqlTunnelSockets::query)
            .orElse("/?socketFactory=" + WatchedSockets.class.getName());
    return Configuration.parse(
            "jdbc:mariadb://" + Network.address(endpoint, DEFAULT_PORT) + sockets)
        .toBuilder()
        .database(endpoint.path())
        .user(endpoint.user())
        .password(endpoint.password())
        .connectTimeout(millis)
        .socketTimeout(millis)
        .tcpKeepAlive(true)
        .sslMode(
            switch (endpoint.tls()) {
              case "off" -> "disable";
              case "unverified" -> "trust";
              case "verify_ca" -> "verify-ca";
              default -> "verify-full";
            })
        .serverSslCert(endpoint.get(Option.CA_FILE).orElse(null))
        // Without TLS, caching_sha2_password encrypts the password with the server's key.
        .allowPublicKeyRetrieval(true)
        .allowLocalInfile(false)
        .permitRedirect(false)
        .useServerPrepStmts(true)
        // Few statements repeat, and a server has room for only so many from all its clients.
        .cachePrepStmts(false)
        .cacheCodecs(true)
        .jdbcCompliantTruncation(false)
        .forceConnectionTimeZoneToSession(false)
        .connectionAttributes("program_name:tidemark")
        .build();
  }

  static String account(Endpoint endpoint) {
    return MySqlDialect.name(requireNonNullElse(endpoint.user(), ""));
  }
}
