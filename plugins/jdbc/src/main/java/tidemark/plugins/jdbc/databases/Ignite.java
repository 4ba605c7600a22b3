package tidemark.plugins.jdbc.databases;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import tidemark.adapters.source.connection.Session;
import tidemark.adapters.source.sql.Sql;
import tidemark.adapters.source.vendor.Catalogue;
import tidemark.adapters.source.vendor.JdbcCatalogue;
import tidemark.adapters.source.vendor.JdbcType;
import tidemark.ports.connector.JdbcUrl;
import tidemark.ports.connector.Option;
import tidemark.ports.failure.Failure.Kind;
import tidemark.ports.source.Column;
import tidemark.ports.type.Type;

/** Apache Ignite 2, through its thin driver. */
final class Ignite implements TimesAsText {
  @Override
  public String name() {
    return "Apache Ignite";
  }

  @Override
  public Optional<String> driverClass() {
    return Optional.of("org.apache.ignite.IgniteJdbcThinDriver");
  }

  @Override
  public String whereToGetDriver() {
    return "It comes with Tidemark, as ignite-core.";
  }

  /** Without distributed joins, a join of rows on different nodes silently loses them. */
  @Override
  public Map<String, String> settings() {
    return Map.of("distributedJoins", "true", "lazy", "true");
  }

  @Override
  public Map<String, String> verifiedTls(Trust trust) {
    return trust.withPem(
        Map.of("sslMode", "require", "sslFactory", IgniteSockets.class.getName()),
        Option.CA_FILE.name());
  }

  @Override
  public Connection connect(Driver driver, JdbcUrl url, Properties properties) throws SQLException {
    IgniteSockets.trustOnThisThread(Trust.authorities(properties));
    // The driver reads its own properties only under this prefix.
    Properties prefixed = new Properties();
    properties.forEach((name, value) -> prefixed.put("ignite.jdbc." + name, value));
    prefixed.putAll(properties);
    return TimesAsText.super.connect(driver, url, prefixed);
  }

  @Override
  public String clockQuery() {
    return "SELECT " + withMillis("CURRENT_TIMESTAMP", 19);
  }

  /** The driver connects to any schema, and shows it as empty. */
  @Override
  public void prepare(Connection connection) throws SQLException {
    String schema = connection.getSchema();
    try (ResultSet schemas = connection.getMetaData().getSchemas(null, schema)) {
      if (!schemas.next()) {
        throw new SQLException("the cluster has no schema " + schema);
      }
    }
  }

  @Override
  public Catalogue catalogue(Optional<String> schema) {
    return new JdbcCatalogue(this, schema) {
      /** The driver knows no views. */
      @Override
      protected List<Field> fields(Session session, String owner, String table)
          throws SQLException {
        List<Field> fields = super.fields(session, owner, table);
        try {
          return !fields.isEmpty()
              ? fields
              : columns(session, Sql.of("SELECT * FROM ", quote(owner), ".", quote(table))).stream()
                  .map(column -> new Field(column.name(), null, false, false))
                  .toList();
        } catch (SQLException e) {
          if (meaning(e).isEmpty()) {
            throw e;
          }
          return List.of();
        }
      }

      /** The driver lists a key in the table's order. The one unique index has the key's own. */
      @Override
      protected Indexes indexes(Session session, String owner, String table) throws SQLException {
        Indexes found = super.indexes(session, owner, table);
        List<Index> indexes =
            found.all().stream()
                .filter(index -> index.role() != Role.PRIMARY || index.columns().size() == 1)
                .map(
                    index ->
                        index.role() == Role.UNIQUE && index.columns().size() > 1
                            ? new Index(index.columns(), Role.PRIMARY, true)
                            : index)
                .toList();
        return new Indexes(indexes, found.rows());
      }
    };
  }

  @Override
  public Type type(JdbcType declared) {
    return declared.code() == Types.TIMESTAMP ? Type.timestamp(3) : declared.standard();
  }

  @Override
  public String asText(Column column, String name) {
    String cast = TimesAsText.super.asText(column, name);
    return switch (column.type().kind()) {
      case DATE -> cast;
      case TIME -> withMillis(name, 8);
      // The H2 engine has nanoseconds, and its cast gives them.
      default ->
          "CASE WHEN CHAR_LENGTH(%1$s) > 23 THEN %1$s ELSE %2$s END"
              .formatted(cast, withMillis(name, 19));
    };
  }

  /** In the Calcite engine, a cast to text drops the fraction of a second. */
  private static String withMillis(String time, int wholeLength) {
    return "SUBSTRING(CAST(%1$s AS VARCHAR), 1, %2$s) || '.' || SUBSTRING(CAST(1000 + MOD(EXTRACT(MILLISECOND FROM %1$s), 1000) AS VARCHAR), 2)"
        .formatted(time, wholeLength);
  }

  /** The server would round a finer literal down, and a bound must be rounded up. */
  @Override
  public Sql timestamp(Column column, LocalDateTime value) {
    return TimesAsText.super.timestamp(
        column, value.plusNanos(999_999).truncatedTo(ChronoUnit.MILLIS));
  }

  /** An expression is compiled into one Java method, whose size is limited. */
  @Override
  public int mostBounds() {
    return 32;
  }

  @Override
  public Optional<Kind> meaning(SQLException error) {
    return String.valueOf(error.getMessage())
            .matches("(?s).*(Object|Table|Column|Schema) .* not found.*")
        ? Optional.of(Kind.MISSING)
        : Optional.empty();
  }
}
