package tidemark.plugins.mysql;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;
import tidemark.adapters.source.connection.Session;
import tidemark.adapters.source.sql.Sql;
import tidemark.ports.failure.Finding;

/**
 * Finds the tables of which the user may read only some columns. The catalogue hides the others,
 * even their number, but a star is refused.
 */
final class ColumnGrants {
  private static final Set<Integer> DENIED = Set.of(1142, 1143);

  private static final String TABLES =
      "SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE() AND table_type <> 'VIEW'";

  private final String account;
  private final Set<String> asked = ConcurrentHashMap.newKeySet();

  ColumnGrants(String account) {
    this.account = account;
  }

  /** For the whole database. A grant may be a role's, which the catalogue does not list. */
  List<Finding> check(Session session) throws SQLException {
    List<Finding> findings = new ArrayList<>();
    for (String table : session.list(Sql.of(TABLES), row -> row.getString(1))) {
      ask(session, MySqlDialect.name(table)).ifPresent(findings::add);
    }
    return findings;
  }

  /** Not everyone runs {@code check}. */
  void warnOnce(Session session, String location) throws SQLException {
    if (!asked.contains(location)) {
      ask(session, location)
          .ifPresent(
              found ->
                  LoggerFactory.getLogger(ColumnGrants.class)
                      .warn("{} {}", found.message(), found.remedy()));
    }
  }

  private Optional<Finding> ask(Session session, String location) throws SQLException {
    asked.add(location);
    if (mayRead(session, "*", location) || !mayRead(session, "1", location)) {
      return Optional.empty();
    }
    return Optional.of(
        Finding.warning(
            "The user may read only some columns of %s, so the others, and any that are added, are not copied."
                .formatted(location),
            "Unless that is meant, run: GRANT SELECT ON %s TO %s;".formatted(location, account)));
  }

  private static boolean mayRead(Session session, String columns, String location)
      throws SQLException {
    try {
      session.execute("SELECT " + columns + " FROM " + location + " LIMIT 0");
      return true;
    } catch (SQLException e) {
      if (!DENIED.contains(e.getErrorCode())) {
        throw e;
      }
      return false;
    }
  }
}
