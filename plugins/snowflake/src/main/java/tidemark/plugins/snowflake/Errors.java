package tidemark.plugins.snowflake;

import static tidemark.ports.failure.Failure.Kind.DENIED;
import static tidemark.ports.failure.Failure.Kind.MISSING;
import static tidemark.ports.failure.Failure.Kind.OTHER;
import static tidemark.ports.failure.Failure.Kind.REFUSED;
import static tidemark.ports.failure.Failure.Kind.TRANSIENT;
import static tidemark.ports.failure.Failure.Kind.UNREACHABLE;

import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import tidemark.adapters.destination.vendor.Warehouse;
import tidemark.ports.failure.Failure;

/** What Snowflake's and the driver's error codes mean, and what to do about each. */
final class Errors {
  static final int NO_SUCH_OBJECT = 2003;
  private static final int LOCKED = 625;

  /** An object, or a column, exists already. */
  private static final Set<Integer> TAKEN = Set.of(2002, 1430);

  private record Known(Failure.Kind kind, String remedy, List<Integer> codes) {
    Known(Failure.Kind kind, String remedy, Integer... codes) {
      this(kind, remedy, List.of(codes));
    }
  }

  private static final List<Known> AT_LOGIN =
      List.of(
          new Known(UNREACHABLE, "Check the user, the password and the account's name.", 390100),
          new Known(
              UNREACHABLE,
              "Check the user, the account's name and this machine's clock, and that DESCRIBE USER shows this key's fingerprint.",
              390144),
          new Known(
              UNREACHABLE,
              "Check that the token is this user's and has not expired, and that the user has a network policy.",
              394400,
              390432),
          new Known(
              UNREACHABLE,
              "Log in with private_key_file or token: a daemon cannot give a second factor.",
              394508),
          new Known(UNREACHABLE, "Add this machine's address to the network policy.", 390422),
          new Known(
              DENIED, "Check the option role, and GRANT ROLE it to the user.", 390186, 390189),
          new Known(
              UNREACHABLE,
              "Check private_key_passphrase, and that the key is a whole RSA key of 2048 bits or more.",
              200045,
              200046));

  private static final Known NO_ANSWER =
      new Known(
          UNREACHABLE,
          "Check the account's name, as in " + Account.URL_FORM + ", the login, and any proxy.");

  private static final List<Known> IN_SESSION =
      List.of(
          new Known(
              TRANSIENT,
              "If it goes on, end the transaction that SHOW LOCKS names, with SYSTEM$ABORT_TRANSACTION.",
              LOCKED),
          // An internal error, a cancelled statement, or a session that has ended.
          new Known(
              TRANSIENT,
              "Run it again.",
              603,
              604,
              200003,
              200005,
              200052,
              390111,
              390112,
              390113,
              390114,
              390115),
          new Known(
              TRANSIENT,
              "If it goes on, check the network and any proxy.",
              200015,
              200016,
              200022,
              290000),
          new Known(
              TRANSIENT,
              "If it goes on, let this machine or its proxy reach the STAGE hosts that SELECT SYSTEM$ALLOWLIST() names.",
              200013,
              200020,
              200044,
              200061,
              200066,
              253000,
              253003),
          new Known(REFUSED, "Raise STATEMENT_TIMEOUT_IN_SECONDS, or use a larger warehouse.", 630),
          new Known(
              REFUSED,
              "Check that the role may use the warehouse, and that it has AUTO_RESUME = TRUE.",
              606),
          new Known(REFUSED, "Raise the resource monitor's quota, or wait until it resets.", 90073),
          new Known(
              DENIED,
              "Run tidemark check, which names the grant. Only the role that owns a table can alter it.",
              3001),
          new Known(
              MISSING,
              "Check that it exists, and that the role has a privilege on it.",
              NO_SUCH_OBJECT,
              2043),
          new Known(MISSING, Warehouse.CHANGED_BY_HAND, 904),
          new Known(
              REFUSED,
              "Another role owns this name. Give its ownership to this role, or choose another name.",
              2002));

  private static final Known UNKNOWN =
      new Known(OTHER, "The query history has the statement, under the tag tidemark.");

  /** A failed login, which needs other advice than a session that fails with the same code. */
  static final class AtLogin extends SQLException {
    private static final long serialVersionUID = 1;

    AtLogin(SQLException cause) {
      super(cause.getMessage(), cause.getSQLState(), cause.getErrorCode(), cause);
    }
  }

  private Errors() {}

  /** A wait for a lock that ran out has been long enough; one that found the queue full has not. */
  static boolean lostARace(SQLException error) {
    return TAKEN.contains(error.getErrorCode())
        || (error.getErrorCode() == LOCKED && message(error).contains("waiters"));
  }

  static boolean refusedLogin(SQLException error) {
    return AT_LOGIN.stream().anyMatch(known -> known.codes().contains(error.getErrorCode()));
  }

  static Failure classify(Account account, SQLException error) {
    boolean login = error instanceof AtLogin;
    Known known =
        (login ? AT_LOGIN : IN_SESSION)
            .stream()
                .filter(candidate -> candidate.codes().contains(error.getErrorCode()))
                .findFirst()
                .orElse(login ? NO_ANSWER : UNKNOWN);
    return new Failure(
        known.kind(),
        "%s: %s (error %s)."
            .formatted(
                login ? "Could not log in to " + account.address() : "Snowflake",
                message(error),
                error.getErrorCode()),
        known.remedy(),
        error);
  }

  private static String message(SQLException error) {
    return String.valueOf(error.getMessage())
        .strip()
        .replaceAll("\\s+", " ")
        .replaceAll("\\.+$", "");
  }
}
