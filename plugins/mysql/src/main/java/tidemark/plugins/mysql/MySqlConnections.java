package tidemark.plugins.mysql;

import static java.util.Objects.requireNonNullElse;
import static tidemark.adapters.source.connection.Network.sentence;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.mariadb.jdbc.Configuration;
import org.mariadb.jdbc.Driver;
import tidemark.adapters.source.connection.Network;
import tidemark.adapters.source.connection.TunnelSockets;
import tidemark.adapters.source.connection.Watchdog;
import tidemark.adapters.source.connection.WatchedSockets;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.connector.Option;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Failure.Kind;

/** Connects to MySQL or MariaDB, and says what their errors mean. */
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

  private static final Pattern DENIED =
      Pattern.compile("denied to user .*? (?:for|in) table ['`](.+)['`]");
  private static final Pattern CONNECTION_NUMBER = Pattern.compile("^\\(conn=-?\\d+\\) ");
  private static final Set<Integer> DENIED_CODES = Set.of(1044, 1142, 1143, 1227, 1370);
  private static final Set<Integer> MISSING_CODES = Set.of(1049, 1054, 1146);

  /** Too many connections, a shutdown, locks, a killed query, a table that has just changed. */
  private static final Set<Integer> TRANSIENT_CODES =
      Set.of(1040, 1053, 1203, 1205, 1213, 1226, 1317, 1412, 1615, 1927, 4031);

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

  static Failure classify(Endpoint endpoint, SQLException error) {
    return Network.classify(endpoint, error)
        .or(() -> refusedLogin(endpoint, error))
        .orElseGet(() -> failedStatement(endpoint, error));
  }

  private static Optional<Failure> refusedLogin(Endpoint endpoint, SQLException error) {
    String message = message(error);
    int code = error.getErrorCode();
    if (code == 1045 || code == 1698) {
      return Optional.of(Network.badLogin(endpoint, error));
    }
    if (code == 1049 && message.contains("'" + endpoint.path() + "'")) {
      return Optional.of(Network.unknownDatabase(endpoint, error));
    }
    if (code == 3159) {
      return Optional.of(Network.tlsRequired(endpoint, error));
    }
    if (Set.of(1129, 1130, 1820, 1862, 3118, 3955, 4151).contains(code)) {
      return Optional.of(
          Network.unreachable(
              endpoint, message, "Have the server's administrator admit this user.", error));
    }
    if (code > 0) {
      return Optional.empty();
    }
    if (message.contains("ssl not enabled")) {
      return Optional.of(Network.noTls(endpoint, error));
    }
    if (message.contains("hostname verification failed")) {
      return Optional.of(Network.wrongHostName(endpoint, error));
    }
    // The driver puts off its verdict on an unknown authority until the login.
    return message.contains("Self signed") || message.contains("certificates are not")
        ? Optional.of(Network.untrusted(endpoint, "no known authority signed it", error))
        : Optional.empty();
  }

  private static Failure failedStatement(Endpoint endpoint, SQLException error) {
    String message = sentence(endpoint + " says: " + message(error));
    int code = error.getErrorCode();
    if (DENIED_CODES.contains(code)) {
      return new Failure(Kind.DENIED, message, grant(endpoint, error), error);
    }
    if (MISSING_CODES.contains(code)) {
      return new Failure(Kind.MISSING, message, "Check the name, with its case.", error);
    }
    if (TRANSIENT_CODES.contains(code) || String.valueOf(error.getSQLState()).startsWith("08")) {
      return new Failure(
          Kind.TRANSIENT, message, "If it keeps happening, check the server's log.", error);
    }
    return new Failure(Kind.OTHER, message, "See the server's error " + code + ".", error);
  }

  /** The server says the same of what is missing and of what is hidden. */
  private static String grant(Endpoint endpoint, SQLException error) {
    Matcher table = DENIED.matcher(message(error));
    String name = table.find() ? table.group(1) : "";
    String object =
        name.contains("`.`")
            ? "`" + name + "`"
            : MySqlDialect.name(endpoint.path())
                + "."
                + (name.isEmpty() ? "*" : MySqlDialect.name(name));
    return "Check the name, and run: GRANT SELECT ON " + object + " TO " + account(endpoint) + ";";
  }

  static String account(Endpoint endpoint) {
    return MySqlDialect.name(requireNonNullElse(endpoint.user(), ""));
  }

  private static String message(SQLException error) {
    return CONNECTION_NUMBER.matcher(String.valueOf(error.getMessage())).replaceFirst("");
  }
}
