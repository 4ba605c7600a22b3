package tidemark.plugins.csv;

import static java.util.Objects.requireNonNullElse;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import org.jspecify.annotations.Nullable;
import tidemark.ports.type.Times;
import tidemark.ports.type.Type;

/**
 * A date cut into its three figures, whose order may still be open.
 *
 * @param order present where the spelling itself shows it
 * @param shortYear whether no figure has four digits
 * @param micros from midnight, less any offset from UTC
 * @param cut whether it has further digits, below the microsecond
 * @param type a date, a timestamp or an instant
 */
record WrittenDate(
    int first,
    int second,
    int third,
    @Nullable DateOrder order,
    boolean shortYear,
    boolean dotted,
    long micros,
    boolean cut,
    Type type) {
  static final Type TIMESTAMP = Type.timestamp(6);
  static final Type INSTANT = Type.timestamptz(6);

  /** Two-digit years run from this one, as they do in Windows. */
  private static final int FIRST_SHORT_YEAR = 1950;

  /**
   * Null if it is no date. Only where one is {@code expected} is 1.2.10 or 10-11-12 a date, or is a
   * time cut.
   */
  static @Nullable WrittenDate of(String cell, boolean expected) {
    return new DateScanner(cell).date(expected);
  }

  /** Microseconds from 1970, or null if there is no such day. */
  @Nullable Long in(DateOrder assumed) {
    return switch (requireNonNullElse(order, assumed)) {
      case MDY -> on(third, first, second);
      case DMY -> on(third, second, first);
      case YMD -> order == null && !shortYear ? null : on(first, second, third);
    };
  }

  private @Nullable Long on(int written, int month, int day) {
    int year =
        shortYear ? FIRST_SHORT_YEAR + Math.floorMod(written - FIRST_SHORT_YEAR, 100) : written;
    if (month < 1 || month > 12 || day < 1 || day > Month.of(month).length(Year.isLeap(year))) {
      return null;
    }
    return LocalDate.of(year, month, day).toEpochDay() * Times.MICROS_PER_DAY + micros;
  }
}
