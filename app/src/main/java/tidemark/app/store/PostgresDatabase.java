package tidemark.app.store;

import com.google.common.base.Stopwatch;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;
import tidemark.app.config.InvalidInput;
import tidemark.ports.failure.Failure;

/** The store as a schema of a PostgreSQL database, which several machines can share. */
final class PostgresDatabase implements Database {
  private static final Duration TO_CONNECT = Duration.ofSeconds(5);

  /** The pool tells of a refused login only when its wait ends, so it waits in short spells. */
  private static final Duration SPELL = Duration.ofMillis(250);

  /** The states of a wrong login, an unknown database, and a connection that is refused. */
  private static final String REFUSED = "28...|3D000|0800[14]";

  private static final Duration TO_ANSWER = Duration.ofSeconds(30);

  /** For so long it is taken on trust that the schema is still there. */
  private static final Duration TRUSTED = Duration.ofSeconds(10);

  private static final Migrations FLEET =
      new Migrations(
          List.of(
              List.of(
                  """
                  CREATE TABLE notes (
                    shelf TEXT NOT NULL, table_name TEXT NOT NULL, note TEXT NOT NULL,
                    PRIMARY KEY (shelf, table_name))""",
                  // A job that a crash loses is handed out again.
                  """
                  CREATE UNLOGGED TABLE jobs (
                    id TEXT PRIMARY KEY, owner TEXT NOT NULL, task TEXT NOT NULL,
                    added_at TIMESTAMPTZ NOT NULL DEFAULT now(), attempt INT NOT NULL DEFAULT 0,
                    worker TEXT, lost_worker TEXT, outcome TEXT)""",
                  """
                  CREATE TABLE workers (
                    pipeline TEXT NOT NULL, name TEXT NOT NULL, terms TEXT NOT NULL,
                    version TEXT NOT NULL, slots INT NOT NULL, busy INT NOT NULL,
                    seen_at TIMESTAMPTZ NOT NULL, PRIMARY KEY (pipeline, name))""")));

  private final String name;
  private final String schema;
  private final DataSource server;
  private final HikariDataSource pool;
  private volatile long trustedUntil = System.nanoTime();

  /** Connects to nothing yet. */
  PostgresDatabase(String name, String schema, DataSource server) {
    this.name = name;
    this.schema = '"' + schema.replace("\"", "\"\"") + '"';
    this.server = server;
    HikariConfig config = new HikariConfig();
    config.setPoolName("store");
    config.setDataSource(server);
    config.setMaximumPoolSize(4);
    config.setMinimumIdle(0);
    config.setIdleTimeout(Duration.ofMinutes(1).toMillis());
    config.setInitializationFailTimeout(-1);
    config.setConnectionTimeout(SPELL.toMillis());
    // A frozen process must not keep the writers' lock.
    config.setConnectionInitSql(
        "SET search_path = " + this.schema + "; SET idle_in_transaction_session_timeout = '10s'");
    this.pool = new HikariDataSource(config);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String remedy() {
    return "Check the server and `store`. Its user must own the schema "
        + schema
        + ", or be allowed to create it.";
  }

  @Override
  public boolean exists() {
    if (isTrusted()) {
      return true;
    }
    try (Connection connection = borrow()) {
      return hasTables(new Sql(connection));
    } catch (SQLException e) {
      return true; // One that cannot be reached must not pass for none.
    }
  }

  @Override
  public Connection connect(boolean writing) throws SQLException {
    Connection connection = borrow();
    try {
      if (!isTrusted()) {
        furnish(connection);
        trustedUntil = System.nanoTime() + TRUSTED.toNanos();
      }
      if (writing) {
        beginWriting(connection);
      }
      return connection;
    } catch (SQLException | RuntimeException e) {
      connection.close();
      throw e;
    }
  }

  /** Runs statements that each commit alone. Trouble is a failure that may pass. */
  <T> T run(Sql.Work<T> work) {
    try (Connection connection = connect(false)) {
      return work.with(new Sql(connection));
    } catch (InvalidInput newer) {
      throw newer.asFailure();
    } catch (SQLException e) {
      trustedUntil = System.nanoTime();
      throw new Failure(
          Failure.Kind.TRANSIENT,
          "The store %s cannot be used (%s).".formatted(name, e.getMessage()),
          remedy(),
          e);
    }
  }

  /** Likewise, one statement that gives nothing back. */
  void execute(String statement, Object... parameters) {
    run(
        sql -> {
          sql.execute(statement, parameters);
          return true;
        });
  }

  /** One that is not from the pool, so that waiting on it keeps nobody else from the store. */
  Connection connectApart() throws SQLException {
    return server.getConnection();
  }

  private Connection borrow() throws SQLException {
    Stopwatch waiting = Stopwatch.createStarted();
    while (true) {
      try {
        Connection connection = pool.getConnection();
        connection.setNetworkTimeout(Runnable::run, (int) TO_ANSWER.toMillis());
        return connection;
      } catch (SQLTransientConnectionException waited) {
        SQLException cause = waited.getCause() instanceof SQLException last ? last : null;
        if (cause != null && String.valueOf(cause.getSQLState()).matches(REFUSED)) {
          throw cause;
        }
        if (waiting.elapsed().compareTo(TO_CONNECT) > 0) {
          throw cause != null
              ? cause
              : new SQLException(
                  "no connection within " + TO_CONNECT.toSeconds() + " seconds", waited);
        }
      }
    }
  }

  private boolean isTrusted() {
    return System.nanoTime() - trustedUntil < 0;
  }

  private static boolean hasTables(Sql sql) throws SQLException {
    return sql.query("SELECT to_regclass('fleet_versions') IS NOT NULL", row -> row.getBoolean(1))
        .get(0);
  }

  private void furnish(Connection connection) throws SQLException {
    Sql sql = new Sql(connection);
    beginWriting(connection);
    // IF NOT EXISTS would ask for the right to create it even where it exists.
    if (sql.query("SELECT current_schema() IS NULL", row -> row.getBoolean(1)).get(0)) {
      sql.execute("CREATE SCHEMA " + schema);
    }
    Migrations.ALL.apply(sql, name);
    FLEET.apply(sql, name, "fleet_versions");
    connection.setAutoCommit(true);
  }

  private void beginWriting(Connection connection) throws SQLException {
    connection.setAutoCommit(false);
    new Sql(connection).execute("SELECT pg_advisory_xact_lock(hashtextextended(?, 0))", schema);
  }
}
