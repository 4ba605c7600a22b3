package tidemark.plugins.postgresql;

import static java.util.Objects.requireNonNullElse;
import static tidemark.adapters.source.connection.Network.sentence;
import static tidemark.plugins.postgresql.PostgresConnections.quote;

import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;
import tidemark.adapters.source.connection.Network;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Failure.Kind;

/** What PostgreSQL's errors mean, at either end. */
public final class PostgresErrors {
  private static final Pattern DENIED =
      Pattern.compile("permission denied for (?:materialized |foreign )?(\\w+) (.+)");

  /** Besides whole classes: a lock's time-out, a cancelled query, a stale plan or snapshot. */
  private static final Set<String> TRANSIENT_STATES =
      Set.of("55P03", "55006", "53300", "25P03", "72000");

  private static final Set<String> TRANSIENT_CLASSES = Set.of("08", "40", "57");
  private static final Set<String> MISSING_STATES = Set.of("42P01", "42703", "3F000");

  private PostgresErrors() {}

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
}
