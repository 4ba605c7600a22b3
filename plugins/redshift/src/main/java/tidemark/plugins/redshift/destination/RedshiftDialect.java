package tidemark.plugins.redshift.destination;

import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import tidemark.adapters.destination.vendor.ColumnType;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.adapters.destination.vendor.Digits;
import tidemark.adapters.destination.vendor.RowIds;
import tidemark.ports.destination.Naming;
import tidemark.ports.type.Type;

/** What Redshift can do, and how its values are compared and converted. */
final class RedshiftDialect extends RedshiftGrammar implements Dialect {
  private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();

  /** So many hashes fit a VARCHAR, with room to spare. */
  private static final int HASHES = 100;

  /** Holds the text of any number, date or time. */
  private static final String SHORT_TEXT = "VARCHAR(64)";

  RedshiftDialect(BooleanSupplier serializable) {
    super(serializable);
  }

  @Override
  public Strategy strategy() {
    return Strategy.DELETE_INSERT;
  }

  @Override
  public Naming naming() {
    return new Naming(
        127,
        true,
        Set.of(
            "oid", "tableoid", "ctid", "xmin", "xmax", "cmin", "cmax", "insertxid", "deletexid"));
  }

  /** One RANDOM may have as few as 31 bits. */
  @Override
  public RowIds rowIds() {
    return new RowIds.Kept(
        "CAST(RANDOM() * 2147483647 AS BIGINT) * -4294967296 - CAST(RANDOM() * 4294967295 AS BIGINT)");
  }

  @Override
  public boolean hasTransactionalDdl() {
    return true;
  }

  @Override
  public int longestText() {
    return Types.TEXT_BYTES;
  }

  @Override
  public ColumnType columnType(Type type) {
    return Types.of(type);
  }

  /** As text, 'a' equals 'a ', and in some databases 'A'. As numbers, 0 equals -0. */
  @Override
  public String exact(String value, Type type) {
    return switch (type.kind()) {
      case TEXT, JSON -> cast(value, "VARBYTE(" + Types.TEXT_BYTES + ")");
      // A REAL is printed with one digit too few to tell it from its neighbour.
      case REAL -> cast(cast(value, "DOUBLE PRECISION"), SHORT_TEXT);
      case DOUBLE -> cast(value, SHORT_TEXT);
      default -> value;
    };
  }

  /** An OR would make the join a nested loop, and is refused in a correlated subquery. */
  @Override
  public String match(String stored, String staged, Type type, boolean nulls) {
    if (!nulls) {
      return exact(stored, type) + " = " + exact(staged, type);
    }
    String filled = "COALESCE(%s, " + anyValue(type) + ")";
    return "%s AND CASE WHEN %s IS NULL THEN 1 ELSE 0 END = CASE WHEN %s IS NULL THEN 1 ELSE 0 END"
        .formatted(
            match(filled.formatted(stored), filled.formatted(staged), type, false), stored, staged);
  }

  private String anyValue(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> flag(false);
      case BYTES -> "FROM_HEX('00')";
      case TIME -> cast("'00:00:00'", "TIME");
      case DATE, TIMESTAMP, TIMESTAMPTZ -> moment(type, EPOCH);
      default -> Types.isText(type) ? "'0'" : cast("0", columnType(type).name());
    };
  }

  @Override
  public String fingerprint(List<String> values, List<Type> types) {
    List<String> parts =
        IntStream.range(0, values.size())
            .mapToObj(at -> "COALESCE(%s, '-')".formatted(digest(values.get(at), types.get(at))))
            .toList();
    List<String> groups = new ArrayList<>();
    for (int from = 0; from < parts.size(); from += HASHES) {
      groups.add(
          hash(
              String.join(
                  " || ',' || ", parts.subList(from, Math.min(from + HASHES, parts.size())))));
    }
    return groups.size() == 1 ? groups.get(0) : hash(String.join(" || ", groups));
  }

  /** At most 64 characters, none of them a comma. SHA2 takes only text, so bytes go in pieces. */
  private String digest(String value, Type type) {
    if (type.equals(Type.BYTES)) {
      return hash(
          IntStream.iterate(
                  1, from -> from <= Types.BINARY_BYTES, from -> from + Literals.HEX_BYTES)
              .mapToObj(from -> hash(hex(value, from)))
              .collect(joining(" || ")));
    }
    if (Types.isText(type)) {
      return hash(value);
    }
    return type.equals(Type.REAL) ? exact(value, type) : spelled(value, type);
  }

  @Override
  public String convert(String value, Type from, Type to) {
    String number = from.equals(Type.BOOLEAN) && !to.equals(from) ? cast(value, "INTEGER") : value;
    if (to.kind() == Type.Kind.TEXT) {
      return spelled(value, from);
    }
    if (!Types.isText(to)) {
      String name = columnType(to).name();
      // Release 0.1.0 made a DECIMAL(19) of nineteen digits, so twenty need a new column.
      boolean same =
          from instanceof Type.Decimal ? from.equals(to) : columnType(from).name().equals(name);
      return same ? value : cast(number, name);
    }
    String text = Types.isText(from) ? value : cast(number, SHORT_TEXT);
    String padding = Digits.padding(from, to);
    return padding.isEmpty() ? text : text + " || '" + padding + "'";
  }

  private String spelled(String value, Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> asText(value, type);
      case BYTES -> Literals.text("\\x") + " || " + hex(value, 1);
      default -> Types.isText(type) ? value : cast(value, SHORT_TEXT);
    };
  }

  /** Only a VARCHAR's length can change in place. */
  @Override
  public Optional<String> retype(String table, String column, Type from, Type to) {
    return Optional.empty();
  }

  @Override
  public String moment(Type type, LocalDateTime utc) {
    return cast(Literals.moment(type, utc), type.kind().name());
  }

  /** DATEDIFF takes no zone. The session's is UTC. */
  @Override
  public String micros(String instant) {
    return "DATEDIFF(microsecond, CAST('1970-01-01' AS TIMESTAMP), %s)"
        .formatted(cast(instant, "TIMESTAMP"));
  }

  private static String hex(String bytes, int from) {
    return "TO_HEX(SUBSTRING(%s, %s, %s))".formatted(bytes, from, Literals.HEX_BYTES);
  }

  private static String hash(String text) {
    return "SHA2(" + text + ", 256)";
  }

  private static String cast(String value, String type) {
    return "CAST(" + value + " AS " + type + ")";
  }
}
