package tidemark.plugins.duckdb;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import tidemark.adapters.destination.vendor.ColumnType;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.adapters.destination.vendor.Limit;
import tidemark.adapters.destination.vendor.RowIds;
import tidemark.ports.destination.Naming;
import tidemark.ports.type.Times;
import tidemark.ports.type.Type;

/** DuckDB's SQL and types. */
final class DuckDbDialect implements Dialect {
  private static final int MAX_PRECISION = 38;
  private static final Limit DATES = Limit.between(-Integer.MAX_VALUE + 1, Integer.MAX_VALUE - 1);

  /** From 290309-12-22 BC. */
  private static final Limit TIMESTAMPS = Limit.between(-9223372022400000000L, Long.MAX_VALUE - 1);

  /** It takes half the time of DuckDB's MERGE. */
  @Override
  public Strategy strategy() {
    return Strategy.DELETE_INSERT;
  }

  @Override
  public Naming naming() {
    return new Naming(4096, true, Set.of("rowid"));
  }

  @Override
  public ColumnType columnType(Type type) {
    return switch (type.kind()) {
      case BOOLEAN, SMALLINT, INTEGER, BIGINT, DOUBLE, UUID, TIME, INTERVAL ->
          new ColumnType(type.kind().name());
      case REAL -> new ColumnType("FLOAT");
      case DECIMAL -> decimal((Type.Decimal) type);
      case NUMERIC, TEXT -> new ColumnType("VARCHAR");
      case JSON -> new ColumnType("JSON", Limit.json(false));
      case BYTES -> new ColumnType("BLOB");
      case DATE -> new ColumnType("DATE", DATES);
      case TIMESTAMP, TIMESTAMPTZ -> new ColumnType(type.kind().name(), TIMESTAMPS);
    };
  }

  private static ColumnType decimal(Type.Decimal type) {
    return isTextNumber(type) ? new ColumnType("VARCHAR") : ColumnType.decimal("DECIMAL", type);
  }

  static boolean isTextNumber(Type type) {
    return type instanceof Type.Decimal decimal && decimal.precision() > MAX_PRECISION;
  }

  @Override
  public RowIds rowIds() {
    return new RowIds.Native("rowid");
  }

  /**
   * Row ids hold only once a transaction has set out to change the file. Until then a checkpoint
   * may compact a table, and those that a worksheet has noted would be of other rows.
   */
  @Override
  public List<String> lock(String checkpoints, String row) {
    return List.of("DELETE FROM " + checkpoints + " WHERE false");
  }

  @Override
  public boolean hasTransactionalDdl() {
    return true;
  }

  @Override
  public String exact(String value, Type type) {
    if (type.equals(Type.REAL) || type.equals(Type.DOUBLE)) {
      return cast(value, "BIT");
    }
    return type.equals(Type.INTERVAL) || type.equals(Type.JSON) ? text(value) : value;
  }

  /** A join that has to spill whole rows takes three times as long. */
  @Override
  public long widestJoin() {
    return 48 << 20;
  }

  /** NOT EXISTS is run once for values that compare equal, such as 0 and -0. */
  @Override
  public String unmatched(String table, String condition, String scratch, String match) {
    return "t.rowid IN (SELECT t.rowid FROM %s t ANTI JOIN %s s ON %s WHERE %s)"
        .formatted(table, scratch, match, condition);
  }

  /** An UPDATE holds all its old and new texts in memory, whereas a copy of the table can spill. */
  @Override
  public List<String> substitute(String table, Map<String, String> substitutes) {
    List<String> values = new ArrayList<>();
    StringBuilder joins = new StringBuilder();
    substitutes.forEach(
        (column, query) -> {
          String alias = "s" + values.size();
          values.add("COALESCE(%1$s.substitute, t.%2$s) AS %2$s".formatted(alias, column));
          joins.append(
              " LEFT JOIN (%1$s) %2$s ON %2$s.original = t.%3$s".formatted(query, alias, column));
        });
    return List.of(
        "CREATE TEMPORARY TABLE _tm_rewritten AS SELECT t.* REPLACE (%s) FROM %s t%s"
            .formatted(String.join(", ", values), table, joins),
        "DELETE FROM " + table,
        "INSERT INTO " + table + " FROM _tm_rewritten",
        "DROP TABLE _tm_rewritten");
  }

  /** A sort key spells its values without ambiguity. With a text in it, it is always a blob. */
  @Override
  public String fingerprint(List<String> values, List<Type> types) {
    return Stream.concat(exact(values, types).stream(), Stream.of("''"))
        .map(value -> value + ", 'ASC NULLS LAST'")
        .collect(joining(", ", "md5_number(create_sort_key(", "))"));
  }

  /** A boolean casts to a number directly. */
  @Override
  public String convert(String value, Type from, Type to) {
    if (!from.equals(Type.BOOLEAN) || to.equals(from) || to.kind() == Type.Kind.TEXT) {
      return Dialect.super.convert(value, from, to);
    }
    return isHeldAsText(to)
        ? convert(castTo(value, Type.INTEGER), Type.INTEGER, to)
        : castTo(value, to);
  }

  @Override
  public String asText(String value, Type type) {
    return switch (type.kind()) {
      case NUMERIC, TEXT -> value;
      case BOOLEAN, SMALLINT, INTEGER, BIGINT, JSON, UUID, DATE, TIME, TIMESTAMP -> text(value);
      case DECIMAL -> "regexp_replace(%s, '^(-?)\\.', '\\10.')".formatted(text(value));
      case REAL, DOUBLE ->
          "replace(replace(%s, 'inf', 'Infinity'), 'nan', 'NaN')".formatted(text(value));
      case BYTES -> "'\\x' || lower(hex(%s))".formatted(value);
      case TIMESTAMPTZ ->
          "CASE WHEN isfinite(%1$s) THEN %2$s || '+00' ELSE %3$s END"
              .formatted(value, text("make_timestamp(epoch_us(" + value + "))"), text(value));
      case INTERVAL ->
          """
          'P' || (12 * year(%1$s) + month(%1$s)) || 'M' || day(%1$s) || 'DT' || rtrim(rtrim(CAST(\
          3600 * hour(%1$s) + 60 * minute(%1$s) + microsecond(%1$s) * 0.000001 AS VARCHAR), '0'), '.') || 'S'"""
              .formatted(value);
    };
  }

  @Override
  public String integerBound(String column, Type type, String operator, BigInteger bound) {
    return isTextNumber(type)
        ? cast(column, "BIGNUM") + operator + cast(literal(bound.toString()), "BIGNUM")
        : Dialect.super.integerBound(column, type, operator, bound);
  }

  @Override
  public String moment(Type type, LocalDateTime utc) {
    return type.equals(Type.DATE)
        ? "(DATE '1970-01-01' + " + utc.toLocalDate().toEpochDay() + ")"
        : "make_%s(%s)".formatted(type.kind().name().toLowerCase(Locale.ROOT), Times.micros(utc));
  }

  @Override
  public String micros(String instant) {
    return "epoch_us(" + instant + ")";
  }

  private static String text(String value) {
    return cast(value, "VARCHAR");
  }

  private static String cast(String value, String type) {
    return "CAST(" + value + " AS " + type + ")";
  }
}
