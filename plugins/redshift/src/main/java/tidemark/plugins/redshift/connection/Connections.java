package tidemark.plugins.redshift.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.amazon.redshift.Driver;
import com.amazon.redshift.RedshiftProperty;
import com.amazon.redshift.ssl.NonValidatingFactory;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import tidemark.adapters.source.connection.Network;
import tidemark.adapters.source.connection.TunnelSockets;
import tidemark.adapters.source.connection.Watchdog;
import tidemark.adapters.source.connection.WatchedSockets;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.connector.Option;

/** Connects the driver. */
public final class Connections {
  public static final int DEFAULT_PORT = 5439;

  private Connections() {}

  /** A new connection in auto-commit mode. */
  public static Connection open(Endpoint endpoint) throws SQLException {
    String url =
        "jdbc:redshift://%s/%s"
            .formatted(
                Network.address(endpoint, DEFAULT_PORT), URLEncoder.encode(endpoint.path(), UTF_8));
    Properties properties = properties(endpoint);
    // The watchdog limits writes. It has no question that tells a frozen session from a busy one.
    return Watchdog.over(
            endpoint,
            () -> requireNonNull(new Driver().connect(url, properties)),
            (unused, statement) -> Optional.empty())
        .getConnection();
  }

  private static Properties properties(Endpoint endpoint) {
    Properties properties = new Properties();
    Login login = Login.of(endpoint);
    int seconds = (int) Network.CONNECT_TIMEOUT.toSeconds();
    RedshiftProperty.USER.set(properties, login.user());
    RedshiftProperty.PASSWORD.set(properties, login.password());
    RedshiftProperty.APPLICATION_NAME.set(properties, "tidemark");
    RedshiftProperty.CONNECT_TIMEOUT.set(properties, seconds);
    RedshiftProperty.SOCKET_TIMEOUT.set(properties, seconds);
    RedshiftProperty.TCP_KEEP_ALIVE.set(properties, true);
    RedshiftProperty.SOCKET_FACTORY.set(properties, WatchedSockets.class.getName());
    RedshiftProperty.CONNECTION_TIMEZONE.set(properties, "SERVER");
    // If the connection fails within a result, the ring buffer ends it before it tells of the
    // error.
    RedshiftProperty.ENABLE_FETCH_RING_BUFFER.set(properties, false);
    // An error's detail quotes the values of rows.
    RedshiftProperty.LOG_SERVER_ERROR_DETAIL.set(properties, false);
    // Otherwise the driver takes settings from any rsjdbc.ini that it finds, even in /tmp.
    RedshiftProperty.INI_FILE.set(properties, "/dev/null");
    TunnelSockets.ticket(endpoint)
        .ifPresent(
            ticket -> {
              RedshiftProperty.SOCKET_FACTORY.set(properties, TunnelSockets.class.getName());
              RedshiftProperty.SOCKET_FACTORY_ARG.set(properties, ticket);
            });
    switch (endpoint.tls()) {
      case "off" -> RedshiftProperty.SSL.set(properties, false);
      case "unverified" -> {
        RedshiftProperty.SSL.set(properties, true);
        RedshiftProperty.SSL_FACTORY.set(properties, NonValidatingFactory.class.getName());
      }
      default -> {
        RedshiftProperty.SSL_MODE.set(
            properties, endpoint.tls().equals("verify_ca") ? "verify-ca" : "verify-full");
        endpoint
            .get(Option.CA_FILE)
            .ifPresent(
                file -> {
                  RedshiftProperty.SSL_FACTORY.set(properties, CaFileSockets.class.getName());
                  RedshiftProperty.SSL_ROOT_CERT.set(properties, file);
                });
      }
    }
    return properties;
  }
}
