package tidemark.plugins.postgresql;

import static java.util.Objects.requireNonNull;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Properties;
import javax.sql.DataSource;
import org.postgresql.Driver;
import org.postgresql.PGProperty;
import org.postgresql.ssl.DefaultJavaSSLFactory;
import tidemark.adapters.source.connection.Network;
import tidemark.adapters.source.connection.TunnelSockets;
import tidemark.adapters.source.connection.Watchdog;
import tidemark.adapters.source.connection.WatchedSockets;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.connector.Option;

/** Connects to PostgreSQL. */
public final class PostgresConnections {
  public static final int DEFAULT_PORT = 5432;
  public static final List<String> SCHEMES = List.of("postgresql", "postgres");

  /** The options of a connection. Each end adds its own. */
  public static final List<Option> OPTIONS = Network.OPTIONS;

  private PostgresConnections() {}

  /** Unpooled connections in auto-commit mode. Their session's zone is still the JVM's. */
  public static DataSource dataSource(Endpoint endpoint) {
    return dataSource(endpoint, "tidemark");
  }

  /** As above, under another {@code application_name}. */
  public static DataSource dataSource(Endpoint endpoint, String application) {
    String url =
        "jdbc:postgresql://"
            + Network.address(endpoint, DEFAULT_PORT)
            + "/"
            + URLEncoder.encode(endpoint.path(), StandardCharsets.UTF_8);
    Properties properties = properties(endpoint, application);
    return Watchdog.over(
        endpoint,
        () -> requireNonNull(new Driver().connect(url, properties)),
        new PostgresWitness());
  }

  /** What the driver is told for a login. */
  public static Properties properties(Endpoint endpoint, String application) {
    Properties properties = new Properties();
    int seconds = (int) Network.CONNECT_TIMEOUT.toSeconds();
    PGProperty.USER.set(properties, endpoint.user());
    PGProperty.PASSWORD.set(properties, endpoint.password());
    PGProperty.APPLICATION_NAME.set(properties, application);
    PGProperty.CONNECT_TIMEOUT.set(properties, seconds);
    PGProperty.SOCKET_TIMEOUT.set(properties, seconds);
    PGProperty.SSL_RESPONSE_TIMEOUT.set(properties, seconds * 1000);
    PGProperty.TCP_KEEP_ALIVE.set(properties, true);
    PGProperty.GSS_ENC_MODE.set(properties, "disable");
    // Sends application_name with the login, which saves a round trip.
    PGProperty.ASSUME_MIN_SERVER_VERSION.set(properties, "12");
    // An error's detail quotes the values of rows.
    PGProperty.LOG_SERVER_ERROR_DETAIL.set(properties, false);
    PGProperty.SOCKET_FACTORY.set(properties, WatchedSockets.class.getName());
    TunnelSockets.ticket(endpoint)
        .ifPresent(
            ticket -> {
              PGProperty.SOCKET_FACTORY.set(properties, TunnelSockets.class.getName());
              PGProperty.SOCKET_FACTORY_ARG.set(properties, ticket);
            });
    String mode =
        switch (endpoint.tls()) {
          case "off" -> "disable";
          case "unverified" -> "require";
          case "verify_ca" -> "verify-ca";
          default -> "verify-full";
        };
    PGProperty.SSL_MODE.set(properties, mode);
    if (mode.startsWith("verify")) {
      endpoint
          .get(Option.CA_FILE)
          .ifPresentOrElse(
              file -> PGProperty.SSL_ROOT_CERT.set(properties, file),
              () -> PGProperty.SSL_FACTORY.set(properties, DefaultJavaSSLFactory.class.getName()));
    }
    return properties;
  }

  /** A name as SQL. */
  public static String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }
}
