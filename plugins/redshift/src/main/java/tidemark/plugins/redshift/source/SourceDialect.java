package tidemark.plugins.redshift.source;

import static tidemark.adapters.source.vendor.PlainDialect.isTime;

import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tidemark.adapters.source.connection.Session;
import tidemark.adapters.source.sql.Sql;
import tidemark.adapters.source.sql.Syntax;
import tidemark.adapters.source.vendor.Getter;
import tidemark.adapters.source.vendor.JdbcType;
import tidemark.adapters.source.vendor.PlainDialect;
import tidemark.ports.batch.Values;
import tidemark.ports.source.Column;
import tidemark.ports.type.Type;

/** Redshift's SQL for reading. */
final class SourceDialect implements PlainDialect {
  /** The clock when the statement began, cut to the second. */
  static Instant wholeSeconds(Session session) throws SQLException {
    return session.one(
        "SELECT GETDATE()", row -> row.getObject(1, LocalDateTime.class).toInstant(ZoneOffset.UTC));
  }

  /** Every transaction reads one snapshot. */
  @Override
  public void begin(Session session) throws SQLException {
    session.execute("BEGIN READ ONLY");
    // Only then does the driver fetch a result in parts.
    session.connection().setAutoCommit(false);
  }

  @Override
  public void end(Session session) throws SQLException {
    session.execute("ROLLBACK");
    session.connection().setAutoCommit(true);
  }

  /** Text is usually declared at its longest, and each fetch is a round trip. */
  @Override
  public int fetchRows(List<Column> columns) {
    return Math.max(200, PlainDialect.super.fetchRows(columns));
  }

  @Override
  public Instant now(Session session) throws SQLException {
    return wholeSeconds(session).plusSeconds(1);
  }

  @Override
  public Type type(JdbcType declared) {
    return switch (declared.name()) {
      case "timestamp" -> Type.timestamp(6);
      case "timestamptz" -> Type.timestamptz(6);
      case "timetz", "super" -> Type.TEXT;
      default -> declared.standard();
    };
  }

  /** The driver moves early days into another calendar and era, and has no 24:00:00. */
  @Override
  public String select(Column column) {
    String name = quote(column.name());
    return isTime(column) ? "CAST(" + name + " AS VARCHAR(40))" : name;
  }

  @Override
  public Getter getter(Column column) {
    return isTime(column)
        ? (row, index, to) -> Values.add(to, withSignedYear(row.getString(index)))
        : Getter.of(column.type());
  }

  /** ISO 8601 has a year 0 in place of eras, and a sign before a fifth digit. */
  private static @Nullable String withSignedYear(@Nullable String time) {
    int dash = time == null ? -1 : time.indexOf('-');
    if (time == null || dash < 4) {
      return time;
    }
    if (!time.endsWith(" BC")) {
      return dash > 4 ? "+" + time : time;
    }
    int year = Integer.parseInt(time, 0, dash, 10) - 1;
    return String.format(Locale.ROOT, "%s%04d", year == 0 ? "" : "-", year)
        + time.substring(dash, time.length() - " BC".length());
  }

  @Override
  public boolean canBound(Column column) {
    return !column.declared().matches("super|geo.*|hllsketch")
        && PlainDialect.super.canBound(column);
  }

  /** A backslash escapes, and no setting turns that off. */
  @Override
  public Sql text(String text) {
    return PlainDialect.super.text(text.replace("\\", "\\\\"));
  }

  @Override
  public Sql bytes(String hex) {
    return Sql.of("FROM_HEX('", hex, "')");
  }

  /** Without a type, the literal takes the column's. */
  @Override
  public Sql timestamp(Column column, LocalDateTime value) {
    return text(PlainDialect.digits(value));
  }

  @Override
  public boolean numbersRows() {
    return true;
  }

  @Override
  public String remainder(String dividend, long divisor) {
    return "(" + dividend + ") % " + divisor;
  }

  @Override
  public Set<Syntax> syntax() {
    return Set.of(Syntax.BACKSLASH_ESCAPES, Syntax.DOLLAR_QUOTES, Syntax.NESTED_COMMENTS);
  }

  @Override
  public String indexStatement(String index, String location, String column) {
    return "ALTER TABLE " + location + " ALTER SORTKEY (" + column + ");";
  }
}
