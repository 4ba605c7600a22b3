package tidemark.plugins.sqlite;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import tidemark.adapters.source.sql.Sql;
import tidemark.ports.type.Times;
import tidemark.ports.type.Type;

/** The ways in which programs store a date or a time: as ISO text, or as one of five counts. */
final class Moments {
  private static final double JULIAN_1970 = 2_440_587.5;

  /** The Julian days of the years 1 to 9999. As Unix seconds they would be early in 1970. */
  private static final double FIRST_JULIAN = 1_721_425.5;

  private static final double END_JULIAN = 5_373_484.5;

  /** Below this a count is seconds. Each factor of 1,000 above it means the next finer unit. */
  private static final double SECONDS_LIMIT = 1e11;

  private static final String PLAIN = "0000-00-00 00:00:00.000000";
  private static final int WHOLE_SECONDS = PLAIN.indexOf('.');
  private static final int UNITS = 4;
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
  private static final long FIRST_DAY = LocalDate.of(0, 1, 1).toEpochDay();

  private Moments() {}

  static boolean isMoment(Type type) {
    return type.equals(Type.DATE) || type instanceof Type.Timestamp;
  }

  /** Only such text sorts by its date. */
  static boolean startsWithYear(String text) {
    return text.length() > 4 && Character.isDigit(text.charAt(0)) && text.charAt(4) == '-';
  }

  /**
   * The microseconds of {@code 2026-01-31 13:45:00}, with a T or a fraction if any. Nearly all text
   * is spelt so, and filters read it for each row, where the general parser costs far more than
   * SQLite's own work. Other text gives nothing.
   */
  static OptionalLong plain(String text) {
    int length = text.length();
    if (length < WHOLE_SECONDS || length == WHOLE_SECONDS + 1 || length > PLAIN.length()) {
      return OptionalLong.empty();
    }
    for (int i = 0; i < length; i++) {
      char found = text.charAt(i);
      char wanted = PLAIN.charAt(i);
      if (wanted == '0'
          ? found < '0' || found > '9'
          : found != wanted && !(wanted == ' ' && found == 'T')) {
        return OptionalLong.empty();
      }
    }
    long fraction = 0;
    for (int i = WHOLE_SECONDS + 1; i < PLAIN.length(); i++) {
      fraction = fraction * 10 + (i < length ? text.charAt(i) - '0' : 0);
    }
    try {
      LocalDateTime moment =
          LocalDateTime.of(
              pair(text, 0) * 100 + pair(text, 2),
              pair(text, 5),
              pair(text, 8),
              pair(text, 11),
              pair(text, 14),
              pair(text, 17));
      return OptionalLong.of(Times.micros(moment) + fraction);
    } catch (DateTimeException impossible) {
      return OptionalLong.empty();
    }
  }

  private static int pair(String digits, int at) {
    return (digits.charAt(at) - '0') * 10 + digits.charAt(at + 1) - '0';
  }

  /** What a number means, in microseconds from 1970. Its size tells its unit. */
  static Optional<BigDecimal> micros(String digits) {
    double size = Double.parseDouble(digits);
    if (size >= FIRST_JULIAN && size < END_JULIAN) {
      // SQLite itself keeps such days to the millisecond.
      return Optional.of(BigDecimal.valueOf(Math.round((size - JULIAN_1970) * 86_400_000) * 1000));
    }
    for (int unit = 0; unit < UNITS; unit++) {
      if (Math.abs(size) < SECONDS_LIMIT * Math.pow(1000, unit)) {
        BigDecimal micros = new BigDecimal(digits).movePointRight(6 - 3 * unit);
        // A float of seconds or milliseconds has only noise below the microsecond.
        return Optional.of(unit < 2 ? micros.setScale(0, RoundingMode.HALF_EVEN) : micros);
      }
    }
    return Optional.empty();
  }

  /**
   * Index ranges that hold every spelling of the moments from one day to another, and some more.
   */
  static List<Sql> near(String column, long fromDay, long untilDay) {
    // An offset moves a text's date by less than a day.
    long low = Math.max(fromDay, FIRST_DAY - 400_000) - 1;
    long high = Math.min(untilDay, LAST_DAY) + 2;
    List<Sql> ranges = new ArrayList<>();
    ranges.add(between(column, date(low), high > LAST_DAY ? "'A'" : date(high)));
    ranges.add(between(column, low + JULIAN_1970, Math.min(high + JULIAN_1970, END_JULIAN)));
    for (int unit = 0; unit < UNITS; unit++) {
      double perDay = 86_400 * Math.pow(1000, unit);
      double limit = SECONDS_LIMIT * Math.pow(1000, unit);
      // Near 1970 the ranges of the units overlap, which costs only time.
      ranges.add(between(column, Math.max(low * perDay, -limit), Math.min(high * perDay, limit)));
    }
    return ranges;
  }

  static long day(Type type, long value) {
    return type.equals(Type.DATE) ? value : Math.floorDiv(value, Times.MICROS_PER_DAY);
  }

  private static String date(long day) {
    return "'" + LocalDate.ofEpochDay(Math.max(FIRST_DAY, Math.min(day, LAST_DAY))) + "'";
  }

  private static Sql between(String column, Object low, Object high) {
    return Sql.of(column, " BETWEEN ", low, " AND ", high);
  }
}
