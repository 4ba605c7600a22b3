package tidemark.plugins.example;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import tidemark.adapters.destination.vendor.AsciiCase;
import tidemark.adapters.destination.vendor.ColumnType;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.adapters.destination.vendor.Limit;
import tidemark.adapters.destination.vendor.RowIds;
import tidemark.adapters.destination.vendor.Warehouse;
import tidemark.ports.destination.Naming;
import tidemark.ports.type.Type;

/** Where H2's SQL and types depart from the adapter's defaults. */
final class H2Dialect implements Dialect {
  @Override
  public Naming naming() {
    return new Naming(128, true, Set.of("_rowid_"));
  }

  /** H2 reads a name without quotes as capitals, and the adapter writes its own names so. */
  @Override
  public String spell(String name) {
    return AsciiCase.upper(name);
  }

  @Override
  public RowIds rowIds() {
    return new RowIds.Native("_ROWID_");
  }

  @Override
  public boolean hasFullJoin() {
    return false;
  }

  @Override
  public ColumnType columnType(Type type) {
    ColumnType standard = ColumnType.standard(type);
    return switch (type.kind()) {
      case REAL, DOUBLE -> new ColumnType(standard.name(), Limit.unsignedZero("H2"));
      case UUID -> new ColumnType("UUID");
      default -> standard;
    };
  }

  /** Without a collation H2 compares texts exactly, and it takes NaN for equal to itself. */
  @Override
  public String exact(String value, Type type) {
    return value;
  }

  @Override
  public String fingerprint(List<String> values, List<Type> types) {
    return IntStream.range(0, values.size())
        .mapToObj(i -> convert(values.get(i), types.get(i), Type.TEXT))
        .collect(joining(", ", "HASH('SHA-256', JSON_ARRAY(", " NULL ON NULL))"));
  }

  @Override
  public String asText(String value, Type type) {
    return type.equals(Type.BYTES)
        ? "'\\x' || RAWTOHEX(" + value + ")"
        : Dialect.super.asText(value, type);
  }

  @Override
  public String micros(String instant) {
    return "DATEDIFF(MICROSECOND, %s, %s)".formatted(instant(0), instant);
  }

  /** For each row, H2 would run an IN's query again if the transaction has changed its table. */
  @Override
  public String among(String value, String column, String scratch) {
    return "EXISTS (SELECT 1 FROM %s w WHERE w.%s = %s)".formatted(scratch, column, value);
  }

  @Override
  public String deleteArrivals(String scratch, String query) {
    return "MERGE INTO %s t USING (%s) s ON t.arrival = s.arrival WHEN MATCHED THEN DELETE"
        .formatted(scratch, query);
  }

  /** H2 has no UPDATE ... FROM. */
  @Override
  public String updateFrom(String table, String assignments, String query, String match) {
    return "MERGE INTO %s AS t USING (%s) AS s ON %s\nWHEN MATCHED THEN UPDATE SET %s"
        .formatted(table, query, match, assignments);
  }

  /** A MERGE would scan the table, whose column has no index, once for each value. */
  @Override
  public List<String> substitute(String table, Map<String, String> substitutes) {
    String set =
        "%1$s = COALESCE((SELECT s.substitute FROM (%2$s) s WHERE s.original = t.%1$s), %1$s)";
    return List.of(
        "UPDATE "
            + table
            + " t SET "
            + substitutes.entrySet().stream()
                .map(column -> set.formatted(column.getKey(), column.getValue()))
                .collect(joining(", ")));
  }

  /** Unless it is LOCAL, every session shares it. */
  @Override
  public String createTemporary(String table, String columns) {
    return "CREATE LOCAL TEMPORARY TABLE " + table + " " + columns;
  }

  /** H2 joins only by nested loops. */
  @Override
  public List<String> indexForJoins(String scratch, List<String> columns) {
    return List.of(
        "CREATE INDEX IF NOT EXISTS %1$s_%2$s ON %1$s (%3$s)"
            .formatted(scratch, columns.get(0), String.join(", ", columns)));
  }

  @Override
  public List<String> createOwn(Warehouse.Table table, String columns, String unique) {
    return Dialect.super.createOwn(table, columns + ", PRIMARY KEY (" + unique + ")", unique);
  }

  /** H2 would fold the mark out of a default. */
  @Override
  public String deletedColumn(String mark) {
    return "_tm_deleted BOOLEAN DEFAULT FALSE NOT NULL COMMENT " + literal(mark);
  }
}
