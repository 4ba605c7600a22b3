package tidemark.plugins.mysql;

import static java.util.stream.Collectors.joining;

import java.nio.ByteBuffer;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tidemark.adapters.source.connection.Session;
import tidemark.adapters.source.sql.Sql;
import tidemark.adapters.source.sql.Syntax;
import tidemark.adapters.source.vendor.Dialect;
import tidemark.adapters.source.vendor.Literals;
import tidemark.adapters.source.vendor.PlainDialect;
import tidemark.adapters.source.vendor.Rows;
import tidemark.ports.source.Column;
import tidemark.ports.source.Relation;
import tidemark.ports.source.SourceTable;
import tidemark.ports.type.Times;
import tidemark.ports.type.Type;

/** The SQL that MySQL and MariaDB share. */
final class MySqlDialect implements Dialect {
  static final String BEGIN = "START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY";

  /** The longest text that an index holds, and that max_sort_length lets a sort see whole. */
  private static final int LONGEST_KEY = 768;

  /** Longer values are hashed on their own, so that no row outgrows max_allowed_packet. */
  private static final int LONGEST_CONCATENATED = 255;

  private static final long FIRST_MICROS = Times.micros(LocalDateTime.of(1, 1, 1, 0, 0));
  private static final long END_MICROS = Times.micros(LocalDateTime.of(10_000, 1, 1, 0, 0));

  static String name(String name) {
    return '`' + name.replace("`", "``") + '`';
  }

  /** Our sessions always have backslash escapes on. */
  static String literal(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  static Instant instant(ResultSet row, int column) throws SQLException {
    return row.getObject(column, LocalDateTime.class).toInstant(ZoneOffset.UTC);
  }

  @Override
  public void begin(Session session) throws SQLException {
    session.execute(BEGIN);
  }

  @Override
  public Instant now(Session session) throws SQLException {
    return session.one("SELECT UTC_TIMESTAMP(6)", row -> instant(row, 1));
  }

  @Override
  public List<Column> columns(Session session, Sql query) throws SQLException {
    try (PreparedStatement statement = session.prepare(query)) {
      return MySqlTypes.columns(statement.getMetaData());
    }
  }

  @Override
  public Rows rows(Session session, Sql query, List<Column> columns) throws SQLException {
    return new BinaryRows(session.prepare(query), columns);
  }

  @Override
  public Set<Syntax> syntax() {
    return Set.of(Syntax.BACKTICK_NAMES, Syntax.BACKSLASH_ESCAPES, Syntax.HASH_COMMENTS);
  }

  @Override
  public String quote(String name) {
    return name(name);
  }

  /**
   * From about one row in twenty, MySQL would rather scan the table. It is quicker to sort the keys
   * that the index gives, and so read each page once at most. MariaDB takes the hint for a comment,
   * so only a name that cannot end one goes into it.
   */
  @Override
  public String seekHint(Relation.Table table) {
    return table.name().matches("\\w+")
        ? "/*+ INDEX(%1$s) MRR(%1$s) SET_VAR(read_rnd_buffer_size=16M) */ "
            .formatted(name(table.name()))
        : "";
  }

  /** MariaDB would describe a selected parameter as bytes. */
  @Override
  public Sql text(String text) {
    return Sql.of(literal(text));
  }

  /** BIT is sent as bytes or as digits, depending on the plan. */
  @Override
  public String select(Column column) {
    String name = quote(column.name());
    return is(column, "bit") ? "CAST(" + name + " AS UNSIGNED)" : name;
  }

  /** An enum sorts by its position but compares by its text. */
  @Override
  public String operand(SourceTable table, Column column) {
    String name = quote(column.name());
    return isEnum(column) ? "CONCAT(" + name + ")" : name;
  }

  @Override
  public Sql value(SourceTable table, Column column, String text) {
    return switch (column.type().kind()) {
      case BOOLEAN -> Sql.of(Literals.asLong(column, text));
      case SMALLINT, INTEGER, BIGINT, DECIMAL, NUMERIC -> Sql.of(number(column, text));
      case REAL, DOUBLE -> Sql.parameter(Double.longBitsToDouble(Literals.asLong(column, text)));
      case TEXT, JSON, UUID, TIME -> Sql.parameter(text);
      case BYTES -> Sql.parameter(Literals.asBytes(column, text));
      case DATE, TIMESTAMP, TIMESTAMPTZ -> Sql.of(moment(column, Literals.asLong(column, text)));
      case INTERVAL -> Sql.of(time(ByteBuffer.wrap(Literals.asBytes(column, text)).getLong()));
    };
  }

  /** Beside a YEAR, 1 means 2001. No year lies between 0 and 1901. */
  private static String number(Column column, String text) {
    String digits = Literals.number(column, text);
    return is(column, "year") && digits.matches("[1-9]\\d?") ? "1901" : digits;
  }

  @Override
  public boolean isPastTheEnd(Column column, String text) {
    return mayMisfit(column) && Literals.asLong(column, text) >= END_MICROS / unit(column);
  }

  private static String moment(Column column, long value) {
    long micros = Math.max(value, FIRST_MICROS / unit(column)) * unit(column);
    return "TIMESTAMP '" + PlainDialect.digits(Times.wallClock(micros)) + "'";
  }

  private static long unit(Column column) {
    return column.type().equals(Type.DATE) ? Times.MICROS_PER_DAY : 1;
  }

  private static String time(long micros) {
    long hour = 3600 * Times.MICROS_PER_SECOND;
    long size = Math.abs(micros);
    String minutesOn = Times.format(Type.TIME, size % hour).substring(2);
    return "TIME '" + (micros < 0 ? "-" : "") + size / hour + minutesOn + "'";
  }

  /** On a NOT NULL date, IS NULL also finds the zero date. */
  @Override
  public String isNull(SourceTable table, Column column) {
    return quote(column.name()) + (mayMisfit(column) ? " <=> NULL" : " IS NULL");
  }

  @Override
  public boolean mayMisfit(Column column) {
    return column.type().equals(Type.DATE) || column.type() instanceof Type.Timestamp;
  }

  /**
   * No index finds a partly-zero date. Under a key it does no harm to leave one among the dates on
   * either side of it, so there the index wins.
   */
  @Override
  public Optional<String> countsAsNull(SourceTable table, Column column) {
    boolean byIndex = !table.key().isEmpty() && table.indexed().contains(column.name());
    return mayMisfit(column) && byIndex ? Optional.of(isZero(column)) : unfitAsBound(column);
  }

  @Override
  public Optional<String> unfitAsBound(Column column) {
    if (!mayMisfit(column)) {
      return Optional.empty();
    }
    String name = quote(column.name());
    return Optional.of(
        column.type().kind() == Type.Kind.TIMESTAMPTZ
            ? isZero(column)
            : isZero(column)
                + " OR DAY(%1$s) NOT BETWEEN 1 AND IFNULL(DAY(LAST_DAY(%1$s)), 0)".formatted(name));
  }

  private String isZero(Column column) {
    return quote(column.name())
        + (column.type().kind() == Type.Kind.TIMESTAMPTZ
            ? " = '0000-00-00 00:00:00'"
            : " < DATE '0001-01-01'");
  }

  /** A float of fixed decimals compares inexactly, and a long value sorts by its start alone. */
  @Override
  public boolean canBound(Column column) {
    return switch (column.type().kind()) {
      case REAL, DOUBLE, JSON -> false;
      case TEXT ->
          isEnum(column)
              || (column.type() instanceof Type.Varchar text && text.characters() <= LONGEST_KEY);
      case BYTES -> is(column, "binary") || is(column, "varbinary");
      case BOOLEAN, SMALLINT, INTEGER, BIGINT, DECIMAL, NUMERIC, UUID -> true;
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL -> true;
    };
  }

  @Override
  public String rowHash(List<Column> columns, long seed) {
    return "CAST(CONV(LEFT(SHA2(CONCAT_WS(',', "
        + seed
        + ", "
        + columns.stream().map(this::hashed).collect(joining(", "))
        + "), 256), 16), 16, 10) AS UNSIGNED)";
  }

  /** Each column starts with a part that is never NULL and says where the column ends. */
  private String hashed(Column column) {
    Type type = column.type();
    String value = select(column);
    if (type.equals(Type.REAL) || type.equals(Type.DOUBLE)) {
      // As text, only a plain DOUBLE has all its digits.
      return value + " <=> NULL, " + value + " * 1e0";
    }
    if (type.fitsLong() || type instanceof Type.Decimal || type.equals(Type.INTERVAL)) {
      return value + " <=> NULL, " + value;
    }
    if (type.equals(Type.UUID)
        || (type instanceof Type.Varchar text && text.characters() <= LONGEST_CONCATENATED)) {
      return "IFNULL(LENGTH(" + value + "), -1), CAST(" + value + " AS BINARY)";
    }
    return "IFNULL(SHA2(" + value + ", 256), '')";
  }

  private static boolean isEnum(Column column) {
    return is(column, "enum") || is(column, "set");
  }

  private static boolean is(Column column, String type) {
    return column.declared().startsWith(type);
  }
}
