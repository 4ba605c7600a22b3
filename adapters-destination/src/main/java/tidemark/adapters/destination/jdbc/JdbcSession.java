package tidemark.adapters.destination.jdbc;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tidemark.adapters.destination.vendor.Commit;
import tidemark.adapters.destination.vendor.Row;
import tidemark.adapters.destination.vendor.Session;

/** One connection, as statements. */
public record JdbcSession(Connection connection) implements Session {
  private static final Logger LOG = LoggerFactory.getLogger(JdbcSession.class);

  /** Checks or sets up a new connection, and closes it if that fails. */
  public static Connection setUp(Connection connection, Action action) throws SQLException {
    try {
      action.run(new JdbcSession(connection));
      return connection;
    } catch (SQLException | RuntimeException e) {
      connection.close();
      throw e;
    }
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    return connection.unwrap(type);
  }

  @Override
  public long update(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      execute(statement, sql);
      return statement.getLargeUpdateCount();
    }
  }

  /** Statements that return nothing may surround the query. */
  @Override
  public List<Row> query(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      boolean hasRows = execute(statement, sql);
      while (!hasRows && statement.getUpdateCount() >= 0) {
        hasRows = statement.getMoreResults();
      }
      List<Row> rows = rows(statement);
      while (statement.getMoreResults() || statement.getUpdateCount() >= 0) {
        // A driver reports a later statement's error only if its result is read.

      }
      return rows;
    }
  }

  private static List<Row> rows(Statement statement) throws SQLException {
    try (ResultSet result = statement.getResultSet()) {
      int width = result.getMetaData().getColumnCount();
      List<Row> rows = new ArrayList<>();
      while (result.next()) {
        List<@Nullable String> values = new ArrayList<>();
        for (int column = 1; column <= width; column++) {
          values.add(result.getString(column));
        }
        rows.add(new Row(values));
      }
      return rows;
    }
  }

  @Override
  public List<String> columns(String table) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      execute(statement, "SELECT * FROM " + table + " WHERE 1 = 0");
      ResultSetMetaData shape = statement.getResultSet().getMetaData();
      List<String> names = new ArrayList<>();
      for (int column = 1; column <= shape.getColumnCount(); column++) {
        names.add(shape.getColumnLabel(column));
      }
      return names;
    }
  }

  @Override
  public Optional<Map<Commit.Count, Long>> commit(Commit commit) throws SQLException {
    Map<Commit.Count, Long> counts = new EnumMap<>(Commit.Count.class);
    Stream.of(Commit.Count.values()).forEach(count -> counts.put(count, 0L));
    try {
      run(commit.before());
      return inTransaction(this, unused -> apply(commit, counts))
          ? Optional.of(counts)
          : Optional.empty();
    } finally {
      commit.after().forEach(this::tidy);
    }
  }

  private boolean apply(Commit commit, Map<Commit.Count, Long> counts) throws SQLException {
    for (Commit.Step step : commit.steps()) {
      long rows = step.unloading() == null ? update(step.sql()) : step.unloading().run(this);
      step.counts().forEach(count -> counts.merge(count, rows, Long::sum));
    }
    return update(commit.fence().sql(count -> String.valueOf(counts.get(count)))) == 1;
  }

  /** Commits if the work says so, and returns whether it did. */
  public static boolean inTransaction(Session session, Work<Boolean> work) throws SQLException {
    session.update("BEGIN TRANSACTION");
    try {
      boolean keep = work.run(session);
      session.update(keep ? "COMMIT" : "ROLLBACK");
      return keep;
    } catch (SQLException | RuntimeException | Error e) {
      try {
        session.update("ROLLBACK");
      } catch (SQLException alreadyOver) {
        e.addSuppressed(alreadyOver);
      }
      throw e;
    }
  }

  /** Its failure must not hide how the transaction ended. */
  private void tidy(String sql) {
    try {
      update(sql);
    } catch (SQLException e) {
      LOG.debug("A worksheet goes with its connection", e);
    }
  }

  private static boolean execute(Statement statement, String sql) throws SQLException {
    long start = System.nanoTime();
    statement.setEscapeProcessing(false);
    boolean hasRows = statement.execute(sql);
    LOG.trace("{} ms: {}", (System.nanoTime() - start) / 1_000_000, sql);
    return hasRows;
  }
}
