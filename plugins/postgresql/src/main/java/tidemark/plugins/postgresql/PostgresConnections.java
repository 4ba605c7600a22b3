package tidemark.plugins.postgresql;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static tidemark.adapters.source.connection.Network.sentence;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.postgresql.Driver;
import org.postgresql.PGProperty;
import org.postgresql.ssl.DefaultJavaSSLFactory;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;
import tidemark.adapters.source.connection.Network;
import tidemark.adapters.source.connection.TunnelSockets;
import tidemark.adapters.source.connection.Watchdog;
import tidemark.adapters.source.connection.WatchedSockets;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.connector.Option;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Failure.Kind;

/** Connects to PostgreSQL, and says what its errors mean. */
public final class PostgresConnections {
  public static final int DEFAULT_PORT = 5432;
  public static final List<String> SCHEMES = List.of("postgresql", "postgres");

  /** The options of a connection. Each end adds its own. */
  public static final List<Option> OPTIONS = Network.OPTIONS;

  private static final Pattern DENIED =
      Pattern.compile("permission denied for (?:materialized |foreign )?(\\w+) (.+)");

  /** Besides whole classes: a lock's time-out, a cancelled query, a stale plan or snapshot. */
  private static final Set<String> TRANSIENT_STATES =
      Set.of("55P03", "55006", "53300", "25P03", "72000");

  private static final Set<String> TRANSIENT_CLASSES = Set.of("08", "40", "57");
  private static final Set<String> MISSING_STATES = Set.of("42P01", "42703", "3F000");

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

  /** What an error means, whether it came from connecting or from a statement. */
  public static Failure classify(Endpoint endpoint, SQLException error) {
    return Network.classify(endpoint, error)
        .or(() -> refusedLogin(endpoint, error))
        .orElseGet(() -> failedStatement(endpoint, error));
  }

  private static Optional<Failure> refusedLogin(Endpoint endpoint, SQLException error) {
    String state = requireNonNullElse(error.getSQLState(), "");
    String message = message(error);
    if (state.equals("28000") && message.contains("pg_hba.conf")) {
      return Optional.of(
          Network.unreachable(
              endpoint,
              message,
              endpoint.tls().equals("off")
                  ? "If the server wants TLS, set tls=verify. Otherwise allow this user and host in pg_hba.conf."
                  : "Allow this user and host in pg_hba.conf.",
              error));
    }
    if (state.startsWith("28") || (state.equals("08004") && message.contains("password"))) {
      return Optional.of(Network.badLogin(endpoint, error));
    }
    if (state.equals("3D000")) {
      return Optional.of(Network.unknownDatabase(endpoint, error));
    }
    if (state.equals("08004") && message.contains("SSL")) {
      return Optional.of(Network.noTls(endpoint, error));
    }
    if (state.equals("08006") && message.contains("hostnameverifier")) {
      return Optional.of(Network.wrongHostName(endpoint, error));
    }
    // The driver's own verdict on the first reply. A server's or a pooler's has other words.
    if (state.equals("08P01")
        && (message.contains("Session setup failed") || message.contains("setting up the SSL"))) {
      return Optional.of(
          Network.unreachable(
              endpoint,
              "what answers is not PostgreSQL",
              "Check the port, and the scheme of the URL.",
              error));
    }
    return state.equals("08001") || state.equals("08004")
        ? Optional.of(Network.noAnswer(endpoint, error))
        : Optional.empty();
  }

  private static Failure failedStatement(Endpoint endpoint, SQLException error) {
    String state = requireNonNullElse(error.getSQLState(), "XX000");
    String message = sentence(endpoint + " says: " + message(error));
    if (state.equals("42501")) {
      return new Failure(Kind.DENIED, message, grant(endpoint, message(error)), error);
    }
    if (MISSING_STATES.contains(state)) {
      return new Failure(Kind.MISSING, message, "Check the name, with its case.", error);
    }
    if (TRANSIENT_STATES.contains(state) || TRANSIENT_CLASSES.contains(state.substring(0, 2))) {
      return new Failure(
          Kind.TRANSIENT, message, "If it keeps happening, check the server's log.", error);
    }
    return new Failure(Kind.OTHER, message, "See PostgreSQL's error " + state + ".", error);
  }

  private static String grant(Endpoint endpoint, String message) {
    String user = quote(requireNonNullElse(endpoint.user(), "the user"));
    Matcher object = DENIED.matcher(message);
    if (!object.matches()) {
      return "Grant " + user + " the privilege.";
    }
    String name = object.group(2).startsWith("\"") ? object.group(2) : quote(object.group(2));
    String privilege =
        switch (object.group(1)) {
          case "database" -> "CONNECT ON DATABASE";
          case "schema" -> "USAGE ON SCHEMA";
          case "function" -> "EXECUTE ON FUNCTION";
          default -> "SELECT ON";
        };
    return "Run as its owner: GRANT " + privilege + " " + name + " TO " + user + ";";
  }

  /** The server's own words, without the severity, the position or the detail. */
  private static String message(SQLException error) {
    ServerErrorMessage server =
        error instanceof PSQLException postgres ? postgres.getServerErrorMessage() : null;
    return String.valueOf(server == null ? error.getMessage() : server.getMessage());
  }

  /** A name as SQL. */
  public static String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }
}
