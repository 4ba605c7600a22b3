package tidemark.plugins.synapse;

import java.math.BigInteger;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import tidemark.adapters.destination.vendor.ColumnType;
import tidemark.adapters.destination.vendor.Dialect;
import tidemark.adapters.destination.vendor.Moments;
import tidemark.adapters.destination.vendor.RowIds;
import tidemark.ports.type.Type;

/**
 * A dedicated SQL pool's expressions. No type changes in place, as ALTER COLUMN would round values
 * if a stalled writer repeated it after a later widening. Names are taken to ignore case, which
 * suits every pool's collation.
 */
final class SynapseDialect implements Dialect, SynapseGrammar {
  /** Bytes joined with + are silently cut at 8,000, so a hash takes only so many cells at once. */
  private static final int CELLS = 200;

  @Override
  public Strategy strategy() {
    return Strategy.DELETE_INSERT;
  }

  @Override
  public RowIds rowIds() {
    return new RowIds.Kept("CAST(CAST(NEWID() AS BINARY(8)) AS BIGINT)");
  }

  @Override
  public ColumnType columnType(Type type) {
    return SynapseTypes.of(type);
  }

  /**
   * No collation tells {@code a} from {@code a} and a space, and bytes ignore trailing zeros. A
   * hash sees all, and is short enough to group by.
   */
  @Override
  public String exact(String value, Type type) {
    if (isLoose(type)) {
      return hash(value);
    }
    boolean floating = type.equals(Type.REAL) || type.equals(Type.DOUBLE);
    return floating ? "CAST(" + value + " AS BINARY(8))" : value;
  }

  @Override
  public String match(String stored, String staged, Type type, boolean nulls) {
    return nulls
        ? cell(stored, type) + " = " + cell(staged, type)
        : exact(stored, type) + " = " + exact(staged, type);
  }

  @Override
  public String fingerprint(List<String> values, List<Type> types) {
    List<String> groups = new ArrayList<>();
    for (int from = 0; from < values.size(); from += CELLS) {
      List<String> cells = new ArrayList<>();
      for (int i = from; i < Math.min(from + CELLS, values.size()); i++) {
        cells.add(cell(values.get(i), types.get(i)));
      }
      groups.add(hash(String.join(" + ", cells)));
    }
    return groups.size() == 1 ? groups.get(0) : hash(String.join(" + ", groups));
  }

  @Override
  public String convert(String value, Type from, Type to) {
    return Conversions.convert(value, from, to);
  }

  /** Digits without leading zeros sort by their sign, their number, and then as text. */
  @Override
  public String integerBound(String column, Type type, String operator, BigInteger bound) {
    if (!SynapseTypes.isText(type)) {
      // No literal has more digits, and no value does.
      BigInteger most = BigInteger.TEN.pow(SynapseTypes.MAX_PRECISION).subtract(BigInteger.ONE);
      return column + operator + bound.min(most).max(most.negate());
    }
    String atLeast =
        bound.signum() < 0
            ? "(LEFT(%1$s, 1) <> N'-' OR LEN(%1$s) < %2$s OR (LEN(%1$s) = %2$s AND %1$s <= N'%3$s'))"
            : "(LEFT(%1$s, 1) <> N'-' AND (LEN(%1$s) > %2$s OR (LEN(%1$s) = %2$s AND %1$s >= N'%3$s')))";
    return (operator.contains("<") ? "NOT " : "")
        + atLeast.formatted(column, bound.toString().length(), bound);
  }

  /** These types read a year that comes first in one way, whatever the session's language. */
  @Override
  public String moment(Type type, LocalDateTime utc) {
    return castTo("'" + Moments.text(type, utc).replace(' ', 'T') + "'", type);
  }

  /** DATEDIFF gives 32 bits, which hold the minutes of every load time. */
  @Override
  public String micros(String instant) {
    return "(CAST(DATEDIFF(minute, %2$s, %1$s) AS BIGINT) * 60 + DATEPART(second, %1$s)) * 1000000 + DATEPART(microsecond, %1$s)"
        .formatted(instant, Wire.epoch("DATETIMEOFFSET(6)"));
  }

  /** The value as bytes that are never NULL, and that no other value's bytes start with. */
  private static String cell(String value, Type type) {
    String bytes = isLoose(type) ? hash(value) : "CAST(" + value + " AS BINARY(32))";
    return "COALESCE(0x01 + " + bytes + ", 0x00)";
  }

  private static boolean isLoose(Type type) {
    return SynapseTypes.isText(type) || type.equals(Type.BYTES);
  }

  private static String hash(String value) {
    return "CAST(HASHBYTES('SHA2_256', " + value + ") AS BINARY(32))";
  }
}
