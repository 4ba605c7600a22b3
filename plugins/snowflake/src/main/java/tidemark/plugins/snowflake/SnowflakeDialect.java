package tidemark.plugins.snowflake;

import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import tidemark.adapters.destination.vendor.AsciiCase;
import tidemark.adapters.destination.vendor.ColumnType;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.adapters.destination.vendor.Digits;
import tidemark.adapters.destination.vendor.Moments;
import tidemark.adapters.destination.vendor.RowIds;
import tidemark.adapters.destination.vendor.Warehouse.Schema;
import tidemark.ports.destination.Naming;
import tidemark.ports.type.Type;

/** Snowflake's SQL. */
final class SnowflakeDialect implements Dialect {
  /** No column can have these names, even in quotes. */
  private static final Set<String> RESERVED =
      Set.of(
          "current_date",
          "current_time",
          "current_timestamp",
          "current_user",
          "localtime",
          "localtimestamp");

  @Override
  public Naming naming() {
    return new Naming(255, true, RESERVED);
  }

  @Override
  public RowIds rowIds() {
    return new RowIds.Kept("RANDOM()");
  }

  @Override
  public int longestText() {
    return Types.TEXT_BYTES;
  }

  @Override
  public ColumnType columnType(Type type) {
    return Types.of(type);
  }

  /** In capitals, a name needs no quotes in users' queries. */
  @Override
  public String spell(String name) {
    return AsciiCase.upper(name);
  }

  @Override
  public String literal(String text) {
    return Dialect.super.literal(text.replace("\\", "\\\\").replace("\0", "\\x00"));
  }

  /**
   * A column takes its schema's default collation, which may be blind to case. A float's text tells
   * 0 from -0, and its hash covers the digits that the text leaves out.
   */
  @Override
  public String exact(String value, Type type) {
    if (type.equals(Type.REAL) || type.equals(Type.DOUBLE)) {
      return "(TO_VARCHAR(%1$s) || ' ' || HASH(%1$s))".formatted(value);
    }
    return Types.isText(type) ? "COLLATE(" + value + ", '')" : value;
  }

  /** Each value is hashed apart, because together they may be longer than any text. */
  @Override
  public String fingerprint(List<String> values, List<Type> types) {
    List<String> parts =
        IntStream.range(0, values.size())
            .mapToObj(i -> "COALESCE(" + digest(values.get(i), types.get(i)) + ", 'null')")
            .toList();
    return "SHA2_BINARY(CONCAT_WS('|', " + String.join(", ", parts) + "))";
  }

  private String digest(String value, Type type) {
    if (type.equals(Type.BYTES)) {
      return "SHA2(HEX_ENCODE(" + value + ", 0))";
    }
    if (Types.isText(type)) {
      return "SHA2(" + exact(value, type) + ")";
    }
    boolean floating = type.equals(Type.REAL) || type.equals(Type.DOUBLE);
    return floating ? exact(value, type) : convert(value, type, Type.TEXT);
  }

  @Override
  public String asText(String value, Type type) {
    return Texts.of(value, type);
  }

  /** Only a number's precision can change in place. */
  @Override
  public Optional<String> retype(String table, String column, Type from, Type to) {
    return Types.isNumber(from) && Types.isNumber(to) && Digits.scale(from) == Digits.scale(to)
        ? Optional.of(
            "ALTER TABLE %s ALTER COLUMN %s SET DATA TYPE %s"
                .formatted(table, column, columnType(to).name()))
        : Optional.empty();
  }

  @Override
  public String moment(Type type, LocalDateTime utc) {
    return literal(Moments.text(type, utc)) + "::" + columnType(type).name();
  }

  @Override
  public String micros(String instant) {
    return "DATE_PART(EPOCH_MICROSECOND, " + instant + ")";
  }

  /** A session need not have a current schema. */
  @Override
  public String temporary(Schema schema, String name) {
    return schema.sql() + "." + name;
  }

  @Override
  public String deletedColumn(String mark) {
    return "_tm_deleted BOOLEAN NOT NULL DEFAULT FALSE COMMENT " + literal(mark);
  }

  /** EXISTS is promised only in a WHERE clause. */
  @Override
  public String exists(String query) {
    return "SELECT count(*) FROM (" + atMost(query, 1) + ")";
  }
}
