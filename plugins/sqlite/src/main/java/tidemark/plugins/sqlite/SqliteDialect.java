package tidemark.plugins.sqlite;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sqlite.core.CoreStatement;
import tidemark.adapters.source.connection.Session;
import tidemark.adapters.source.rows.ColumnGroups;
import tidemark.adapters.source.sql.Sql;
import tidemark.adapters.source.sql.Syntax;
import tidemark.adapters.source.vendor.Dialect;
import tidemark.adapters.source.vendor.Literals;
import tidemark.adapters.source.vendor.Rows;
import tidemark.ports.source.Column;
import tidemark.ports.source.SourceTable;
import tidemark.ports.type.Type;

/** SQLite's SQL. */
final class SqliteDialect implements Dialect {
  /** A function takes only so many arguments, so a wide row's hash is a chain. */
  private static final int HASHED_AT_ONCE = 90;

  @Override
  public void begin(Session session) throws SQLException {
    session.execute("BEGIN");
    // The snapshot starts, and a changed schema is loaded, with the first read.
    session.execute("SELECT 1 FROM sqlite_schema LIMIT 1");
  }

  @Override
  public Instant now(Session session) {
    return Instant.now();
  }

  @Override
  public List<Column> columns(Session session, Sql query) throws SQLException {
    List<Column> columns = new ArrayList<>();
    try (PreparedStatement statement = session.prepare(query)) {
      statement
          .unwrap(CoreStatement.class)
          .pointer
          .<SQLException>safeRunConsume(
              (database, handle) -> {
                for (int i = 0; i < database.column_count(handle); i++) {
                  String name = database.column_name(handle, i);
                  String declared = requireNonNullElse(database.column_decltype(handle, i), "");
                  if (declared.isEmpty() && database.column_table_name(handle, i) != null) {
                    // A table's column that is meant to hold anything, rather than an expression.
                    declared = "ANY";
                  }
                  columns.add(
                      new Column(
                          name,
                          SqliteTypes.of(declared),
                          declared,
                          true,
                          false,
                          Set.of(Column.Quirk.AS_WRITTEN)));
                }
              });
    }
    return columns;
  }

  @Override
  public List<Column> describe(Session session, Sql query) throws SQLException {
    return Expressions.typed(this, session, query);
  }

  @Override
  public Rows rows(Session session, Sql query, List<Column> columns) throws SQLException {
    return new SqliteRows(session.prepare(query));
  }

  @Override
  public Set<Syntax> syntax() {
    return Set.of(Syntax.BACKTICK_NAMES, Syntax.BRACKET_NAMES, Syntax.NAMED_MARKERS);
  }

  /** In double quotes, the name of a column that has gone would be read as a string. */
  @Override
  public String quote(String name) {
    return '`' + name.replace("`", "``") + '`';
  }

  @Override
  public String select(Column column) {
    String name = quote(column.name());
    return column.type().equals(Type.JSON)
        ? "CASE WHEN json_valid(%1$s) THEN %1$s ELSE CAST(%1$s AS BLOB) END".formatted(name)
        : name;
  }

  @Override
  public String operand(SourceTable table, Column column) {
    String reader = SqliteFunctions.READERS.get(column.type());
    return reader == null ? quote(column.name()) : reader + "(" + quote(column.name()) + ")";
  }

  @Override
  public String fromOperand(Column column, String expression) {
    return Moments.isMoment(column.type())
        ? SqliteFunctions.READERS.get(column.type()) + "_text(" + expression + ")"
        : expression;
  }

  @Override
  public Sql value(SourceTable table, Column column, String text) {
    return switch (column.type().kind()) {
      case BOOLEAN, DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> Sql.of(Literals.asLong(column, text));
      case SMALLINT, INTEGER, BIGINT, DECIMAL, NUMERIC -> number(column, text);
      case REAL, DOUBLE -> Sql.parameter(Double.longBitsToDouble(Literals.asLong(column, text)));
      case TEXT, JSON, INTERVAL -> Sql.parameter(text);
      case BYTES, UUID -> Sql.parameter(Literals.asBytes(column, text));
    };
  }

  /** Bound as SQLite would store it: as an integer if it is one, else as a float. */
  private static Sql number(Column column, String text) {
    BigDecimal number = new BigDecimal(Literals.number(column, text));
    return number.compareTo(BigDecimal.valueOf(number.longValue())) == 0
        ? Sql.parameter(number.longValue())
        : Sql.parameter(number.doubleValue());
  }

  @Override
  public List<Sql> seek(Column column, @Nullable String from, @Nullable String until) {
    if (!Moments.isMoment(column.type())) {
      return List.of();
    }
    return Moments.near(
        quote(column.name()),
        from == null ? Type.MINUS_INFINITY : day(column, from),
        until == null ? Type.INFINITY : day(column, until));
  }

  private static long day(Column column, String text) {
    return Moments.day(column.type(), Literals.asLong(column, text));
  }

  @Override
  public boolean mayMisfit(Column column) {
    return true;
  }

  /** A value of another storage class sorts apart from the one that its text would give back. */
  @Override
  public Optional<String> unfitAsBound(Column column) {
    String name = quote(column.name());
    return Optional.ofNullable(
        switch (column.type().kind()) {
          case SMALLINT, INTEGER, BIGINT -> "typeof(" + name + ") <> 'integer'";
          case DECIMAL, NUMERIC, REAL, DOUBLE ->
              "typeof(%1$s) NOT IN ('integer', 'real') OR abs(%1$s * 1.0) = 9e999".formatted(name);
          case TEXT -> "typeof(" + name + ") <> 'text'";
          case BYTES -> "typeof(" + name + ") <> 'blob'";
          case BOOLEAN, JSON, UUID, DATE, TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL -> null;
        });
  }

  @Override
  public boolean canBound(Column column) {
    return !column.type().equals(Type.JSON);
  }

  @Override
  public String rowHash(List<Column> columns, long seed) {
    List<String> names = columns.stream().map(column -> quote(column.name())).toList();
    String hash = Long.toString(seed);
    for (List<String> part : ColumnGroups.split(names, HASHED_AT_ONCE)) {
      hash = "tm_hash(" + hash + ", " + String.join(", ", part) + ")";
    }
    return hash;
  }

  @Override
  public String sum(String hash) {
    return "tm_sum(" + hash + ")";
  }

  @Override
  public boolean comparesRows() {
    return true;
  }
}
