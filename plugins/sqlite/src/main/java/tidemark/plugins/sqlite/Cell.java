package tidemark.plugins.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.OptionalLong;
import org.sqlite.core.Codes;
import tidemark.ports.batch.BytesVector;
import tidemark.ports.batch.FineTimes;
import tidemark.ports.batch.LongVector;
import tidemark.ports.batch.Values;
import tidemark.ports.batch.Vector;
import tidemark.ports.type.Times;
import tidemark.ports.type.Type;

/** A stored value, which may be of any storage class whatever its column's type. */
interface Cell {
  int storageClass() throws SQLException;

  long integer() throws SQLException;

  double real() throws SQLException;

  String text() throws SQLException;

  /** After {@link #text}, the text's bytes in UTF-8. */
  byte[] blob() throws SQLException;

  /** Appends the value, or a misfit if the vector's type cannot hold it exactly. */
  default void appendTo(Vector vector) throws SQLException {
    switch (storageClass()) {
      case Codes.SQLITE_INTEGER -> addInteger(vector, integer());
      case Codes.SQLITE_FLOAT -> addReal(vector, real());
      case Codes.SQLITE_TEXT -> addText(vector);
      case Codes.SQLITE_BLOB -> addBlob(vector, blob());
      default -> vector.addNull();
    }
  }

  private static void addInteger(Vector vector, long value) {
    if (vector.type().equals(Type.BIGINT)) {
      ((LongVector) vector).add(value);
    } else if (!addScaled(vector, (double) value)) {
      addNumber(vector, Long.toString(value));
    }
  }

  private static void addReal(Vector vector, double value) {
    if (vector.type().equals(Type.DOUBLE)) {
      ((LongVector) vector).addDouble(value);
    } else if (Double.isInfinite(value)) {
      addNumber(vector, Double.toString(value));
    } else if (!addScaled(vector, value)) {
      // Fifteen digits give back what was typed, wherever a double can hold it.
      BigDecimal typed = new BigDecimal(value).round(new MathContext(15));
      BigDecimal digits = typed.doubleValue() == value ? typed : BigDecimal.valueOf(value);
      addNumber(vector, digits.stripTrailingZeros().toPlainString());
    }
  }

  /** Adds a decimal of up to 15 digits, which a double holds exactly, without spelling it out. */
  private static boolean addScaled(Vector vector, double value) {
    if (!(vector.type() instanceof Type.Decimal decimal && vector instanceof LongVector longs)) {
      return false;
    }
    double unit = Math.pow(10, decimal.scale());
    double scaled = Math.rint(value * unit);
    boolean exact =
        scaled / unit == value
            && Math.abs(scaled) < Math.pow(10, Math.min(15, decimal.precision()));
    if (exact) {
      longs.add((long) scaled);
    }
    return exact;
  }

  private static void addNumber(Vector vector, String digits) {
    Type type = vector.type();
    if (Moments.isMoment(type)) {
      Moments.micros(digits)
          .ifPresentOrElse(
              micros -> addMoment((LongVector) vector, micros, digits),
              () -> addMisfit(vector, digits));
    } else if (type.equals(Type.BYTES) || (type.equals(Type.JSON) && digits.endsWith("y"))) {
      addMisfit(vector, digits);
    } else {
      Values.add(vector, digits);
    }
  }

  private static void addMoment(LongVector vector, BigDecimal micros, String digits) {
    long whole = micros.setScale(0, RoundingMode.FLOOR).longValue();
    boolean exact = micros.compareTo(BigDecimal.valueOf(whole)) == 0;
    long unit = vector.type().equals(Type.DATE) ? Times.MICROS_PER_DAY : 1;
    if (exact && whole % unit == 0) {
      vector.add(whole / unit);
    } else if (unit == 1) {
      FineTimes.addCut(vector, whole, digits);
    } else {
      addMisfit(vector, digits);
    }
  }

  private void addText(Vector vector) throws SQLException {
    String text = text();
    OptionalLong micros =
        vector.type() instanceof Type.Timestamp ? Moments.plain(text) : OptionalLong.empty();
    if (micros.isPresent()) {
      ((LongVector) vector).add(micros.getAsLong());
    } else if (vector.type().equals(Type.BYTES)) {
      ((BytesVector) vector).add(blob());
    } else if (text.indexOf('\uFFFD') >= 0 && !Arrays.equals(blob(), text.getBytes(UTF_8))) {
      vector.addMisfit(hex(blob()), "not UTF-8");
    } else if (Moments.isMoment(vector.type()) && !Moments.startsWithYear(text)) {
      addMisfit(vector, text);
    } else {
      FineTimes.add(vector, text);
    }
  }

  private static void addBlob(Vector vector, byte[] bytes) {
    Type type = vector.type();
    if (type.equals(Type.BYTES) || (type.equals(Type.UUID) && bytes.length == 16)) {
      ((BytesVector) vector).add(bytes);
      return;
    }
    // Malformed JSON is selected as a blob.
    String text = new String(bytes, UTF_8);
    boolean readable = type.equals(Type.JSON) && Arrays.equals(bytes, text.getBytes(UTF_8));
    addMisfit(vector, readable ? text : hex(bytes));
  }

  private static void addMisfit(Vector vector, String original) {
    vector.addMisfit(original, "not a value of type " + vector.type());
  }

  private static String hex(byte[] bytes) {
    return "\\x" + HexFormat.of().formatHex(bytes);
  }
}
