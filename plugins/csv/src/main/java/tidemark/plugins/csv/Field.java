package tidemark.plugins.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Pattern;
import tidemark.ports.batch.BytesVector;
import tidemark.ports.batch.FineTimes;
import tidemark.ports.batch.LongVector;
import tidemark.ports.batch.Values;
import tidemark.ports.batch.Vector;
import tidemark.ports.type.Times;
import tidemark.ports.type.Type;

/**
 * A column of a file, and how its cells are read.
 *
 * @param untyped whether the type is only a guess, for want of values
 */
record Field(
    int index, String name, Type type, boolean untyped, DecimalMark mark, DateOrder order) {
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "(?i)[-\u2013\u2014]+|- none -|#?n/a|nan|null|-?inf(inity)?|#(div/0|ref|value|num|null)!|#name\\?|###+|error: .*");

  /** Whether a cell says that there is no value, and so says nothing of its column's type. */
  static boolean isPlaceholder(String cell) {
    return PLACEHOLDER.matcher(cell).matches();
  }

  Field as(Type other) {
    return new Field(index, name, other, false, mark, order);
  }

  Field untyped(Type guess) {
    return new Field(index, name, guess, true, mark, order);
  }

  Field with(DecimalMark other) {
    return new Field(index, name, type, untyped, other, order);
  }

  Field with(DateOrder other) {
    return new Field(index, name, type, untyped, mark, other);
  }

  boolean isAmount() {
    return type.kind() == Type.Kind.DECIMAL || type.kind() == Type.Kind.NUMERIC;
  }

  /** Adds a row's value in the vector's type, which is this field's or a wider one. */
  void add(Row row, Vector vector) {
    String cell = row.cell(index);
    if (cell.isBlank()) {
      vector.addNull();
    } else if (vector.type().kind() == Type.Kind.TEXT) {
      ((BytesVector) vector).add(cell.getBytes(UTF_8));
    } else if (untyped
        || !(isAmount() ? addAmount(cell.strip(), vector) : addLong(cell.strip(), vector))) {
      vector.addMisfit(cell, "not a value of type " + vector.type());
    }
  }

  private boolean addAmount(String cell, Vector vector) {
    DecimalMark.Amount amount = mark.read(cell);
    if (amount != null) {
      BigDecimal value = amount.value();
      BigDecimal scaled =
          vector.type() instanceof Type.Decimal decimal
              ? value.setScale(decimal.scale(), RoundingMode.UNNECESSARY)
              : value;
      ((BytesVector) vector).add(scaled.toPlainString().getBytes(UTF_8));
    }
    return amount != null;
  }

  private boolean addLong(String cell, Vector vector) {
    Long value;
    boolean cut = false;
    if (type.equals(Type.BIGINT)) {
      value = DecimalMark.id(cell);
    } else {
      WrittenDate date = WrittenDate.of(cell, true);
      value = date == null ? null : date.in(order);
      cut = date != null && date.cut();
    }
    if (value == null) {
      return false;
    }
    if (cut) {
      FineTimes.addCut((LongVector) vector, value, cell);
    } else if (vector instanceof LongVector longs) {
      longs.add(vector.type().kind() == Type.Kind.DATE ? value / Times.MICROS_PER_DAY : value);
    } else {
      Values.add(vector, value.toString());
    }
    return true;
  }
}
