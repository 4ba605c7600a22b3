package tidemark.plugins.postgresql.destination;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import tidemark.adapters.destination.vendor.ColumnType;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.adapters.destination.vendor.KeySpan;
import tidemark.adapters.destination.vendor.Limit;
import tidemark.adapters.destination.vendor.RowIds;
import tidemark.adapters.destination.vendor.Warehouse;
import tidemark.ports.destination.Layout;
import tidemark.ports.destination.Layout.Versions;
import tidemark.ports.destination.Naming;
import tidemark.ports.type.Times;
import tidemark.ports.type.Type;

/** PostgreSQL's SQL and types. */
final class PostgresDialect implements Dialect {
  private static final int MAX_PRECISION = 1000;
  private static final Limit NUMBERS = Limit.digits(131_072, 16_383, false);

  /** 4714-11-24 BC. */
  private static final long FIRST_DAY = -2_440_588;

  private static final Limit DATES =
      Limit.between(FIRST_DAY, LocalDate.of(5_874_897, 12, 31).toEpochDay());
  private static final Limit TIMESTAMPS =
      Limit.between(FIRST_DAY * Times.MICROS_PER_DAY, Long.MAX_VALUE);

  @Override
  public Optional<KeySpan> keySpan(Type type) {
    return type.isInteger() && type.fitsLong() ? Optional.of(new IntegerSpan()) : Optional.empty();
  }

  @Override
  public Naming naming() {
    return new Naming(63, false, Set.of("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid"));
  }

  @Override
  public ColumnType columnType(Type type) {
    return switch (type.kind()) {
      case BOOLEAN, SMALLINT, INTEGER, BIGINT, REAL, UUID, TIME, INTERVAL ->
          new ColumnType(type.toString());
      case DOUBLE -> new ColumnType("double precision");
      case DECIMAL -> decimal((Type.Decimal) type);
      case NUMERIC -> new ColumnType("numeric", NUMBERS);
      case TEXT -> new ColumnType("text", Limit.NO_NUL);
      case JSON -> new ColumnType("json", Limit.json(true));
      case BYTES -> new ColumnType("bytea");
      case DATE -> new ColumnType("date", DATES);
      case TIMESTAMP -> new ColumnType("timestamp", TIMESTAMPS);
      case TIMESTAMPTZ -> new ColumnType("timestamptz", TIMESTAMPS);
    };
  }

  private static ColumnType decimal(Type.Decimal type) {
    return type.precision() > MAX_PRECISION
        ? new ColumnType("numeric", NUMBERS)
        : ColumnType.decimal("numeric", type);
  }

  @Override
  public RowIds rowIds() {
    return new RowIds.Native("ctid");
  }

  @Override
  public boolean hasTransactionalDdl() {
    return true;
  }

  /** The binary form tells 1.0 from 1.00, 0 from -0, and a day from 24 hours. */
  @Override
  public String exact(String value, Type type) {
    return switch (type.kind()) {
      case REAL -> "float4send(" + value + ")";
      case DOUBLE -> "float8send(" + value + ")";
      case NUMERIC -> "numeric_send(" + value + ")";
      case INTERVAL -> "interval_send(" + value + ")";
      case JSON -> value + "::text";
      default -> value;
    };
  }

  @Override
  public String fingerprint(List<String> values, List<Type> types) {
    return "sha256(record_send(ROW(" + String.join(", ", exact(values, types)) + ")))";
  }

  /** IS NOT DISTINCT FROM cannot be hashed, but arrays can, and they take NULLs as equal. */
  @Override
  public String match(String stored, String staged, Type type, boolean nulls) {
    String left = exact(stored, type);
    String right = exact(staged, type);
    if (nulls) {
      return "ARRAY[%s] = ARRAY[%s]".formatted(left, right);
    }
    String indexed = indexed(stored, type);
    return left
        + " = "
        + right
        + (indexed.equals(left) ? "" : " AND " + indexed + " = " + indexed(staged, type));
  }

  /** What an index holds of a key column. A B-tree refuses entries over about 2,700 bytes. */
  String indexed(String value, Type type) {
    return switch (type.kind()) {
      case TEXT, JSON -> "hashtextextended(" + exact(value, type) + ", 0)";
      case BYTES, NUMERIC -> "sha256(" + exact(value, type) + ")";
      default -> exact(value, type);
    };
  }

  @Override
  public String convert(String value, Type from, Type to) {
    String name = columnType(to).name();
    if (to instanceof Type.Decimal wide && wide.precision() > MAX_PRECISION) {
      return "round(%s, %s)".formatted(convert(value, from, Type.NUMERIC), wide.scale());
    }
    if (columnType(from).name().equals(name)) {
      return value;
    }
    if (from.equals(Type.INTERVAL) && to.kind() == Type.Kind.TEXT) {
      return """
          CASE WHEN isfinite(%1$s) THEN 'P' || 12 * extract(year FROM %1$s) + extract(month FROM %1$s) || 'M' \
          || extract(day FROM %1$s) || 'DT' || trim_scale(3600 * extract(hour FROM %1$s) \
          + 60 * extract(minute FROM %1$s) + extract(second FROM %1$s)) || 'S' ELSE %1$s::text END"""
          .formatted(value);
    }
    boolean truthToNumber = from.equals(Type.BOOLEAN) && to.kind() != Type.Kind.TEXT;
    return value + (truthToNumber ? "::integer::" : "::") + name;
  }

  @Override
  public String moment(Type type, LocalDateTime utc) {
    // Nothing stored is earlier, so an earlier bound means the same.
    LocalDateTime first = LocalDate.ofEpochDay(FIRST_DAY).atStartOfDay();
    LocalDateTime at = utc.isBefore(first) ? first : utc;
    int year = at.getYear();
    return String.format(
        Locale.ROOT,
        "%s '%04d-%02d-%02d %s+00%s'",
        columnType(type).name(),
        year > 0 ? year : 1 - year,
        at.getMonthValue(),
        at.getDayOfMonth(),
        at.toLocalTime(),
        year > 0 ? "" : " BC");
  }

  @Override
  public String micros(String instant) {
    return "(extract(epoch FROM " + instant + ") * 1000000)::bigint";
  }

  /** With room on its page, an updated row needs no new index entry. */
  @Override
  public String createTable(String table, List<String> columns, Layout layout, String mark) {
    boolean updated = !layout.key().isEmpty() && layout.versions() != Versions.APPENDED;
    return Dialect.super.createTable(table, columns, layout, mark)
        + (updated ? " WITH (fillfactor = 90)" : "");
  }

  /** Autovacuum never sees a temporary table. */
  @Override
  public List<String> analyse(String scratch, List<String> columns) {
    return List.of(
        "ANALYZE " + scratch + (columns.isEmpty() ? "" : " (" + String.join(", ", columns) + ")"));
  }

  @Override
  public List<String> indexScratch(String scratch, String column) {
    return List.of("CREATE INDEX ON %s (%s)".formatted(scratch, column));
  }

  @Override
  public List<String> createOwn(Warehouse.Table table, String columns, String unique) {
    return Dialect.super.createOwn(table, columns + ", PRIMARY KEY (" + unique + ")", unique);
  }

  /**
   * After inserts the newest rows are in the last pages, where the index on load times must not be
   * used: it would lead through the whole table. It finds the others, if the planner is kept from
   * hoping for an early hit in a scan.
   */
  @Override
  public String anyLoadedSince(String table, String instant) {
    return """
        SET enable_seqscan = off;
        SELECT EXISTS (SELECT FROM %1$s WHERE coalesce(_tm_loaded_at >= %2$s, false) AND ctid >= (
            SELECT ('(' || greatest(pg_relation_size(%3$s) / current_setting('block_size')::int - 256, 0) || ',0)')::tid))
          OR EXISTS (SELECT FROM %1$s WHERE _tm_loaded_at >= %2$s);
        RESET enable_seqscan"""
        .formatted(table, instant, literal(table));
  }
}
