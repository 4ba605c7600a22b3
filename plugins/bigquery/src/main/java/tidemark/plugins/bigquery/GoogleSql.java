package tidemark.plugins.bigquery;

import static java.util.stream.Collectors.joining;

import com.google.cloud.bigquery.StandardSQLTypeName;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import tidemark.adapters.destination.vendor.ColumnType;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.adapters.destination.vendor.Digits;
import tidemark.adapters.destination.vendor.KeySpan;
import tidemark.adapters.destination.vendor.RowIds;
import tidemark.ports.destination.Layout;
import tidemark.ports.destination.Naming;
import tidemark.ports.type.Times;
import tidemark.ports.type.Type;

/** BigQuery's SQL. */
final class GoogleSql implements Dialect {
  /** Two transactions cannot update one table at once, so each table has a fence to itself. */
  static final String FENCE = "_tm_fence_";

  /** The label that holds the mark of our tables. */
  static final String MARK = "tidemark";

  private static final Set<StandardSQLTypeName> EXACT_NUMBERS =
      Set.of(
          StandardSQLTypeName.INT64, StandardSQLTypeName.NUMERIC, StandardSQLTypeName.BIGNUMERIC);

  @Override
  public Naming naming() {
    return Names.NAMING;
  }

  @Override
  public RowIds rowIds() {
    return new RowIds.Kept("FARM_FINGERPRINT(GENERATE_UUID())");
  }

  @Override
  public String checkpointTable(String table) {
    return FENCE + table;
  }

  /** A reject holds each part twice. */
  @Override
  public int longestText() {
    return Types.LONGEST / 2;
  }

  @Override
  public Optional<KeySpan> keySpan(Type type) {
    return StagedKeys.suits(type) ? Optional.of(new StagedKeys(type)) : Optional.empty();
  }

  @Override
  public ColumnType columnType(Type type) {
    return Types.columnType(type);
  }

  @Override
  public String spell(String name) {
    return Names.stored(name);
  }

  @Override
  public String quote(String name) {
    return '`' + spell(name) + '`';
  }

  @Override
  public String literal(String text) {
    return Types.string(text);
  }

  /** Rows cannot be partitioned by a float, and NaN would match nothing. */
  @Override
  public String exact(String value, Type type) {
    return Types.stored(type) == StandardSQLTypeName.FLOAT64
        ? "FORMAT('%.17g', " + value + ")"
        : value;
  }

  @Override
  public String fingerprint(List<String> values, List<Type> types) {
    return IntStream.range(0, values.size())
        .mapToObj(i -> json(values.get(i), types.get(i)))
        .collect(joining(", ',', ", "SHA256(CONCAT(", "))"));
  }

  /** A join needs an equality, which IS NOT DISTINCT FROM is not. */
  @Override
  public String match(String stored, String staged, Type type, boolean nulls) {
    return nulls
        ? json(stored, type) + " = " + json(staged, type)
        : exact(stored, type) + " = " + exact(staged, type);
  }

  @Override
  public String asText(String value, Type type) {
    String cast = "CAST(" + value + " AS STRING)";
    return switch (Types.stored(type)) {
      case NUMERIC, BIGNUMERIC -> "FORMAT('%%.%sf', %s)".formatted(Digits.scale(type), value);
      case FLOAT64 ->
          "CASE WHEN IS_NAN(%1$s) THEN 'NaN' WHEN IS_INF(%1$s) THEN IF(%1$s < 0, '-Infinity', 'Infinity') WHEN %2$s LIKE '%%.%%' OR %2$s LIKE '%%e%%' THEN %2$s ELSE CONCAT(%2$s, '.0') END"
              .formatted(value, cast);
      case BYTES -> "CONCAT('\\\\x', TO_HEX(" + value + "))";
      case TIME -> "FORMAT_TIME('%H:%M:%E*S', " + value + ")";
      case DATETIME -> "FORMAT_DATETIME('%E4Y-%m-%d %H:%M:%E*S', " + value + ")";
      case TIMESTAMP -> "FORMAT_TIMESTAMP('%E4Y-%m-%d %H:%M:%E*S+00', " + value + ", 'UTC')";
      default -> cast;
    };
  }

  @Override
  public String concatenate(String text, String ending) {
    return "CONCAT(" + text + ", " + ending + ")";
  }

  @Override
  public Optional<String> retype(String table, String column, Type from, Type to) {
    return EXACT_NUMBERS.contains(Types.stored(from)) && EXACT_NUMBERS.contains(Types.stored(to))
        ? Optional.of(
            "ALTER TABLE %s ALTER COLUMN %s SET DATA TYPE %s"
                .formatted(table, column, Types.stored(to)))
        : Optional.empty();
  }

  @Override
  public String integerBound(String column, Type type, String operator, BigInteger bound) {
    if (isHeldAsText(type) || bound.bitLength() < Long.SIZE) {
      return Dialect.super.integerBound(column, type, operator, bound);
    }
    return column
        + operator
        + (Types.stored(type) == StandardSQLTypeName.NUMERIC ? "NUMERIC '" : "BIGNUMERIC '")
        + bound
        + "'";
  }

  @Override
  public String moment(Type type, LocalDateTime utc) {
    return Types.literal(
        type,
        type.equals(Type.DATE)
            ? utc.toLocalDate().toString()
            : Times.format(type, Times.micros(utc)));
  }

  @Override
  public String micros(String instant) {
    return "UNIX_MICROS(" + instant + ")";
  }

  /** Without an alias, a column named like its table would stand for the whole row. */
  @Override
  public String updateAll(String table, String assignments) {
    return Dialect.super.updateAll(table + " AS _tm_row", assignments);
  }

  /** So would a column named t, without the qualifier. */
  @Override
  public String assigned(String column) {
    return "t." + column;
  }

  @Override
  public String createTable(String table, List<String> columns, Layout layout, String mark) {
    List<String> clustering = Clusters.columns(layout);
    return Dialect.super.createTable(table, columns, layout, mark)
        + (clustering.isEmpty()
            ? ""
            : clustering.stream().collect(joining("`, `", "\nCLUSTER BY `", "`")))
        + "\nOPTIONS (labels = [('%s', '%s')])".formatted(MARK, mark.replace(' ', '-'));
  }

  @Override
  public String deletedColumn(String mark) {
    return "_tm_deleted BOOL DEFAULT FALSE NOT NULL";
  }

  /** A table takes only five changes in ten seconds. */
  @Override
  public List<String> addColumns(String table, List<String> columns) {
    return List.of(
        columns.stream()
            .map(column -> "ADD COLUMN IF NOT EXISTS " + column)
            .collect(joining(",\n  ", "ALTER TABLE " + table + "\n  ", "")));
  }

  private String json(String value, Type type) {
    return "TO_JSON_STRING(" + exact(value, type) + ")";
  }
}
