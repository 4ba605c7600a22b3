package tidemark.plugins.snowflake;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tidemark.adapters.destination.jdbc.JdbcWarehouse;
import tidemark.adapters.destination.parquet.ParquetFiles;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.adapters.destination.vendor.Retyping;
import tidemark.adapters.destination.vendor.Scratch;
import tidemark.adapters.destination.vendor.Session;
import tidemark.ports.destination.Layout;
import tidemark.ports.failure.Failure;
import tidemark.ports.failure.Finding;

/** Snowflake's sessions and catalogue. SHOW and DESCRIBE wake no warehouse. */
final class SnowflakeWarehouse implements JdbcWarehouse {
  private static final Dialect DIALECT = new SnowflakeDialect();

  /**
   * Five failed logins in a row lock a user, and a pipeline's tables would try so often at once.
   */
  private static final Duration AFTER_REFUSAL = Duration.ofMinutes(1);

  /** Its place in what DESCRIBE TABLE gives. */
  private static final int POLICY_NAME = 11;

  private record Refusal(SQLException error, Instant until) {}

  private final Account account;
  private volatile @Nullable Refusal refusal;

  SnowflakeWarehouse(Account account) {
    this.account = account;
  }

  @Override
  public Dialect dialect() {
    return DIALECT;
  }

  @Override
  public Connection connect() throws SQLException {
    Refusal recent = refusal;
    if (recent != null && Instant.now().isBefore(recent.until())) {
      throw recent.error();
    }
    try {
      return account.connect();
    } catch (SQLException e) {
      if (Errors.refusedLogin(e)) {
        refusal = new Refusal(e, Instant.now().plus(AFTER_REFUSAL));
      }
      throw e;
    }
  }

  /** Long enough for one burst of loads. An open session costs nothing. */
  @Override
  public Duration linger() {
    return Duration.ofMinutes(2);
  }

  @Override
  public Schema schema(Session session, Optional<String> unused) throws SQLException {
    new Readiness(account, dialect(), session).requireContext();
    return new Schema(account.schema(), dialect().quote(account.schema()));
  }

  /** IF NOT EXISTS asks for the right to create it even where it exists. */
  @Override
  public void createSchema(Session session, Schema schema) throws SQLException {
    if (!new Readiness(account, dialect(), session).hasSchema(schema)) {
      session.update("CREATE SCHEMA IF NOT EXISTS " + schema.sql());
    }
  }

  @Override
  public Optional<String> lookUp(Session session, Table table) throws SQLException {
    try {
      return Optional.of(
          session.query("DESCRIBE TABLE " + table.sql()).stream()
              .filter(column -> column.text(1).equals("_TM_DELETED"))
              .toList()
              .toString());
    } catch (SQLException e) {
      if (e.getErrorCode() == Errors.NO_SUCH_OBJECT) {
        return Optional.empty();
      }
      throw e;
    }
  }

  @Override
  public Scratch scratch(Session session, Schema schema, String name, List<Layout.Field> columns)
      throws SQLException {
    return new StagedTable(session, dialect(), schema, name, columns, ParquetFiles.FILE_BYTES);
  }

  @Override
  public List<String> index(Session session, Table table, Layout layout) throws SQLException {
    return new UniqueKey(DIALECT, table, layout).declare(session);
  }

  @Override
  public List<String> unindex(Session session, Table table, Layout from, Layout to)
      throws SQLException {
    Retyping.refuseToExpose(
        DIALECT, table, from, to, "masking policy", () -> masked(session, table));
    return new UniqueKey(DIALECT, table, to).dropOthers(session);
  }

  private static List<String> masked(Session session, Table table) throws SQLException {
    return session.query("DESCRIBE TABLE " + table.sql()).stream()
        .filter(column -> column.optionalText(POLICY_NAME) != null)
        .map(column -> column.text(1))
        .toList();
  }

  @Override
  public List<Finding> check(Session session, Schema schema) throws SQLException {
    return new Readiness(account, dialect(), session).check(schema);
  }

  @Override
  public boolean recover(Session session, SQLException error) {
    return Errors.lostARace(error);
  }

  @Override
  public Duration firstPause() {
    return Duration.ofMillis(50);
  }

  @Override
  public Failure classify(SQLException error) {
    return Errors.classify(account, error);
  }
}
