package tidemark.adapters.source.connection;

import static tidemark.ports.failure.Failure.Kind.TRANSIENT;
import static tidemark.ports.failure.Failure.Kind.UNREACHABLE;

import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.connector.Option;
import tidemark.ports.failure.Failure;

/** What every connector to a server has in common: its options, time limits and network faults. */
public final class Network {
  /** The limit on each step of connecting and logging in. */
  public static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(30);

  public static final Option READ_TIMEOUT =
      new Option(
          "read_timeout_seconds",
          Option.Kind.COUNT,
          "3600",
          List.of(),
          "How long the server may stay silent during a statement.");

  public static final List<Option> OPTIONS =
      List.of(Option.MAX_CONNECTIONS, Option.TLS, Option.CA_FILE, READ_TIMEOUT);

  private static final String CHECK_THE_ADDRESS =
      "Check the host and the port, that the server is running, and that no firewall is in the way.";

  private Network() {}

  /** The host as a JDBC URL spells it, with the port. */
  public static String address(Endpoint endpoint, int defaultPort) {
    String host = endpoint.host();
    return (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host)
        + ":"
        + (endpoint.port() == 0 ? defaultPort : endpoint.port());
  }

  /** Swaps the short limit of the login for the long one of statements. */
  public static Connection loggedIn(Endpoint endpoint, Connection connection) throws SQLException {
    long millis = readTimeout(endpoint).toMillis();
    connection.setNetworkTimeout(Runnable::run, (int) Math.min(millis, Integer.MAX_VALUE));
    return connection;
  }

  static Duration readTimeout(Endpoint endpoint) {
    return Duration.ofSeconds(Long.parseLong(endpoint.get(READ_TIMEOUT).orElseThrow()));
  }

  /** The failure, if the error's cause lies below the database's protocol. */
  public static Optional<Failure> classify(Endpoint endpoint, SQLException error) {
    Optional<Failure> known = ofSocket(error);
    if (known.isPresent()) {
      return known;
    }
    if (has(error, UnknownHostException.class)) {
      return Optional.of(
          unreachable(endpoint, "the host's name is unknown", "Check the host in the URL.", error));
    }
    if (has(error, ConnectException.class) || has(error, NoRouteToHostException.class)) {
      return Optional.of(noAnswer(endpoint, error));
    }
    if (has(error, GeneralSecurityException.class)) {
      return Optional.of(untrusted(endpoint, rootMessage(error), error));
    }
    if (has(error, SSLHandshakeException.class)) {
      return Optional.of(
          unreachable(
              endpoint,
              "the TLS handshake failed (" + rootMessage(error) + ")",
              "Check the server's TLS settings, or set tls=off on a network that you trust.",
              error));
    }
    if (has(error, SocketTimeoutException.class)) {
      return Optional.of(tooSlow(endpoint, error));
    }
    // HikariCP answers so, with no state, on a connection that it has seen break.
    if (error.getSQLState() == null && "Connection is closed".equals(error.getMessage())) {
      return Optional.of(
          new Failure(
              TRANSIENT,
              "A connection to " + endpoint + " was lost.",
              "If it keeps happening, check the server's log and the network.",
              error));
    }
    return Optional.empty();
  }

  static Failure tooSlow(Endpoint endpoint, @Nullable SQLException error) {
    return new Failure(
        TRANSIENT,
        endpoint + " did not answer in time.",
        "Check the server and the network. If a statement needs longer, raise "
            + READ_TIMEOUT.name()
            + ".",
        error);
  }

  /** A login that times out is no slow statement. It is repeated, as the server may be waking. */
  static SQLException ofLogin(Endpoint endpoint, SQLException error) {
    if (!has(error, SocketTimeoutException.class) || ofSocket(error).isPresent()) {
      return error;
    }
    Failure silent =
        new Failure(
            TRANSIENT,
            "Cannot connect to " + endpoint + ": it did not answer in time. Is that its port?",
            CHECK_THE_ADDRESS,
            error);
    return new SQLException(error.getMessage(), error.getSQLState(), error.getErrorCode(), silent);
  }

  /** What a tunnel or a {@link Watchdog} had the socket throw at the driver. */
  private static Optional<Failure> ofSocket(SQLException error) {
    return causes(error)
        .filter(Failure.class::isInstance)
        .map(Failure.class::cast)
        .findFirst()
        .map(found -> new Failure(found.kind(), found.getMessage(), found.remedy(), error));
  }

  public static Failure noAnswer(Endpoint endpoint, SQLException error) {
    return unreachable(endpoint, rootMessage(error), CHECK_THE_ADDRESS, error);
  }

  public static Failure untrusted(Endpoint endpoint, String reason, SQLException error) {
    return unreachable(
        endpoint,
        "its certificate is not trusted (" + reason + ")",
        "Set ca_file to the PEM file of the authority that signed it, or set tls=unverified to encrypt without checking.",
        error);
  }

  public static Failure wrongHostName(Endpoint endpoint, SQLException error) {
    return unreachable(
        endpoint,
        "its certificate is not for the host " + endpoint.host(),
        "Connect by a name in the certificate, or set tls=verify_ca to check only who signed it.",
        error);
  }

  public static Failure noTls(Endpoint endpoint, SQLException error) {
    return unreachable(
        endpoint,
        "the server does not offer TLS",
        "Turn TLS on at the server, or set tls=off on a network that you trust.",
        error);
  }

  public static Failure tlsRequired(Endpoint endpoint, SQLException error) {
    return unreachable(
        endpoint,
        "the server refuses a connection without TLS",
        "Set tls=verify, with ca_file if a private authority signed its certificate.",
        error);
  }

  public static Failure badLogin(Endpoint endpoint, SQLException error) {
    return unreachable(
        endpoint,
        "the server refused the login of "
            + (endpoint.user() == null ? "a URL without a user" : "user " + endpoint.user()),
        "Check the user and the password, and that the user may log in from this host.",
        error);
  }

  public static Failure unknownDatabase(Endpoint endpoint, SQLException error) {
    return unreachable(
        endpoint,
        "the server has no such database",
        "Check the database's name, which follows the host in the URL.",
        error);
  }

  public static Failure unreachable(
      Endpoint endpoint, String cause, String remedy, SQLException error) {
    return new Failure(
        UNREACHABLE, sentence("Cannot connect to " + endpoint + ": " + cause), remedy, error);
  }

  /** The text with a full stop, as a failure's message needs. */
  public static String sentence(String text) {
    String stripped = text.strip();
    return stripped.endsWith(".") ? stripped : stripped + ".";
  }

  public static boolean has(Throwable error, Class<? extends Throwable> cause) {
    return causes(error).anyMatch(cause::isInstance);
  }

  private static String rootMessage(Throwable error) {
    return causes(error)
        .map(Throwable::getMessage)
        .filter(message -> message != null)
        .reduce("no reason given", (outer, inner) -> inner);
  }

  private static Stream<Throwable> causes(Throwable error) {
    return Stream.iterate(error, cause -> cause != null, Throwable::getCause);
  }
}
