package tidemark.plugins.mysql;

import static tidemark.adapters.source.connection.Network.sentence;

import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tidemark.adapters.source.connection.Network;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Failure.Kind;

/** What the errors of MySQL and MariaDB mean. */
final class MySqlErrors {
  private static final Pattern DENIED =
      Pattern.compile("denied to user .*? (?:for|in) table ['`](.+)['`]");
  private static final Pattern CONNECTION_NUMBER = Pattern.compile("^\\(conn=-?\\d+\\) ");
  private static final Set<Integer> DENIED_CODES = Set.of(1044, 1142, 1143, 1227, 1370);
  private static final Set<Integer> MISSING_CODES = Set.of(1049, 1054, 1146);

  /** Too many connections, a shutdown, locks, a killed query, a table that has just changed. */
  private static final Set<Integer> TRANSIENT_CODES =
      Set.of(1040, 1053, 1203, 1205, 1213, 1226, 1317, 1412, 1615, 1927, 4031);

  private MySqlErrors() {}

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
    return "Check the name, and run: GRANT SELECT ON "
        + object
        + " TO "
        + MySqlConnections.account(endpoint)
        + ";";
  }

  private static String message(SQLException error) {
    return CONNECTION_NUMBER.matcher(String.valueOf(error.getMessage())).replaceFirst("");
  }
}
