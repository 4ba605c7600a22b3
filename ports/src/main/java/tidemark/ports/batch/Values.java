package tidemark.ports.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tidemark.ports.type.Times;
import tidemark.ports.type.Type;

/**
 * Each value's one text form, and the way back. Bounds, offsets, rejects, hashes and conversions
 * between types all use it. It makes objects, so it is not for the fast path.
 */
public final class Values {
  private static final Pattern INTERVAL = Pattern.compile("P(-?\\d+)M(-?\\d+)DT(-?[\\d.]+)S");
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-?\\p{XDigit}{4}){3}-?\\p{XDigit}{12}");
  private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

  /** Keeps a short exponent from turning into gigabytes of digits. PostgreSQL stops here too. */
  private static final int MAX_DIGITS = 131_072;

  /** Longer than any double written in full. Comparing digits takes quadratic time. */
  private static final int LONGEST_FLOAT = 2_000;

  private Values() {}

  /** The text of one row's value, or null for NULL. */
  public static @Nullable String text(Vector vector, int row) {
    if (vector.isNull(row)) {
      return null;
    }
    Type type = vector.type();
    return switch (type.kind()) {
      case BOOLEAN -> Boolean.toString(longAt(vector, row) != 0);
      case SMALLINT, INTEGER, BIGINT -> Long.toString(longAt(vector, row));
      case DECIMAL ->
          type.fitsLong()
              ? BigDecimal.valueOf(longAt(vector, row), ((Type.Decimal) type).scale())
                  .toPlainString()
              : new String(bytesAt(vector, row), UTF_8);
      case REAL -> Float.toString((float) ((LongVector) vector).getDouble(row));
      case DOUBLE -> Double.toString(((LongVector) vector).getDouble(row));
      case NUMERIC, TEXT, JSON -> new String(bytesAt(vector, row), UTF_8);
      case BYTES -> "\\x" + HexFormat.of().formatHex(bytesAt(vector, row));
      case UUID -> uuidText(ByteBuffer.wrap(bytesAt(vector, row)));
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> Times.format(type, longAt(vector, row));
      case INTERVAL -> intervalText(ByteBuffer.wrap(bytesAt(vector, row)));
    };
  }

  /** The same, but a misfit's own text where the row has one. */
  public static @Nullable String original(Vector vector, int row) {
    Vector.Misfit misfit = vector.misfitAt(row);
    return misfit == null ? text(vector, row) : misfit.original();
  }

  /** Appends the value that the text spells. One that the type cannot hold exactly is a misfit. */
  public static void add(Vector vector, @Nullable String text) {
    try {
      if (text == null) {
        vector.addNull();
      } else if (vector instanceof LongVector longs) {
        longs.add(toLong(vector.type(), text));
      } else {
        ((BytesVector) vector).add(toBytes(vector.type(), text));
      }
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      vector.addMisfit(requireNonNull(text), "not a value of type " + vector.type());
    }
  }

  private static long toLong(Type type, String text) {
    return switch (type.kind()) {
      case BOOLEAN -> truth(text);
      case SMALLINT -> number(text).shortValueExact();
      case INTEGER -> number(text).intValueExact();
      case BIGINT -> number(text).longValueExact();
      case DECIMAL -> decimal((Type.Decimal) type, text).unscaledValue().longValueExact();
      case REAL -> floating(text, Float.parseFloat(text));
      case DOUBLE -> floating(text, Double.parseDouble(text));
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> Times.parse(type, text);
      case NUMERIC, TEXT, JSON, BYTES, UUID, INTERVAL ->
          throw new IllegalStateException(type + " is held as bytes");
    };
  }

  private static byte[] toBytes(Type type, String text) {
    return switch (type.kind()) {
      case DECIMAL -> decimal((Type.Decimal) type, text).toPlainString().getBytes(UTF_8);
      case NUMERIC ->
          (NOT_FINITE.contains(text) ? text : number(text).toPlainString()).getBytes(UTF_8);
      case TEXT, JSON -> text.getBytes(UTF_8);
      case BYTES ->
          text.startsWith("\\x")
              ? HexFormat.of().parseHex(text, 2, text.length())
              : text.getBytes(UTF_8);
      case UUID -> HexFormat.of().parseHex(matched(UUID_TEXT, text).group().replace("-", ""));
      case INTERVAL -> interval(matched(INTERVAL, text));
      case BOOLEAN, SMALLINT, INTEGER, BIGINT, REAL, DOUBLE, DATE, TIME, TIMESTAMP, TIMESTAMPTZ ->
          throw new IllegalStateException(type + " is held as a long");
    };
  }

  private static long truth(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "t", "1" -> 1;
      case "false", "f", "0" -> 0;
      default -> throw new IllegalArgumentException();
    };
  }

  private static BigDecimal number(String text) {
    if (text.equals("true") || text.equals("false")) {
      return BigDecimal.valueOf(truth(text));
    }
    if (text.length() > 2 * MAX_DIGITS) {
      throw new ArithmeticException();
    }
    BigDecimal number = new BigDecimal(text);
    if (Math.abs((long) number.scale()) > MAX_DIGITS) {
      throw new ArithmeticException();
    }
    return number;
  }

  private static BigDecimal decimal(Type.Decimal type, String text) {
    BigDecimal value = number(text).setScale(type.scale(), RoundingMode.UNNECESSARY);
    if (value.precision() > type.precision()) {
      throw new ArithmeticException();
    }
    return value;
  }

  /** A float holds a number if it gives the same digits back. */
  private static long floating(String text, double value) {
    if (!NOT_FINITE.contains(text)) {
      if (text.length() > LONGEST_FLOAT) {
        throw new ArithmeticException();
      }
      BigDecimal written = number(text);
      BigDecimal error = new BigDecimal(value).subtract(written).abs();
      if (error.compareTo(written.stripTrailingZeros().ulp()) >= 0
          || (value == 0 && written.signum() != 0)) {
        throw new ArithmeticException();
      }
    }
    return Double.doubleToRawLongBits(value);
  }

  private static byte[] interval(Matcher parts) {
    return ByteBuffer.allocate(16)
        .putLong(number(parts.group(3)).movePointRight(6).longValueExact())
        .putInt(Integer.parseInt(parts.group(2)))
        .putInt(Integer.parseInt(parts.group(1)))
        .array();
  }

  private static String intervalText(ByteBuffer value) {
    String seconds = BigDecimal.valueOf(value.getLong(0), 6).stripTrailingZeros().toPlainString();
    return "P" + value.getInt(12) + "M" + value.getInt(8) + "DT" + seconds + "S";
  }

  private static String uuidText(ByteBuffer value) {
    return new UUID(value.getLong(0), value.getLong(8)).toString();
  }

  private static Matcher matched(Pattern pattern, String text) {
    Matcher matcher = pattern.matcher(text);
    if (!matcher.matches()) {
      throw new IllegalArgumentException();
    }
    return matcher;
  }

  private static long longAt(Vector vector, int row) {
    return ((LongVector) vector).get(row);
  }

  private static byte[] bytesAt(Vector vector, int row) {
    return ((BytesVector) vector).get(row);
  }
}
