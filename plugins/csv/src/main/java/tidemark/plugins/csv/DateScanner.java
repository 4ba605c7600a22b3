package tidemark.plugins.csv;

import java.time.Month;
import java.time.ZoneOffset;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tidemark.ports.type.Times;
import tidemark.ports.type.Type;

/** Cuts one cell into a date and a time. A pattern for it took a third of the time of a load. */
final class DateScanner {
  private static final Month[] MONTHS = Month.values();
  private static final Pattern OFFSET = Pattern.compile("[-+](0\\d|1[0-4])(:?[0-5]\\d)?");

  private final String cell;
  private int at;
  private boolean valid = true;
  private boolean cut;
  private Type type = Type.DATE;

  /** A figure, or a month's name, which has no digits. */
  private record Part(int value, int digits) {}

  DateScanner(String cell) {
    this.cell = cell;
  }

  @Nullable WrittenDate date(boolean expected) {
    Part first = part();
    char separator = separator();
    Part second = part();
    boolean evenlySeparated = separator() == separator;
    Part third = part();
    boolean yearFirst = first.digits() == 4;
    boolean shortYear = !yearFirst && third.digits() == 2;
    require(second.digits() <= 2 && first.digits() + second.digits() > 0);
    require(
        yearFirst
            ? third.digits() == 1 || third.digits() == 2
            : first.digits() <= 2 && (shortYear || third.digits() == 4));
    DateOrder order = null;
    if (first.digits() > 0 && second.digits() > 0) {
      require(evenlySeparated && separator != ' ' && (!shortYear || separator == '/' || expected));
    } else {
      order = first.digits() == 0 ? DateOrder.MDY : DateOrder.DMY;
    }
    long micros = valid && at < cell.length() ? time() : 0;
    return valid && at == cell.length() && (expected || !cut)
        ? new WrittenDate(
            first.value(),
            second.value(),
            third.value(),
            yearFirst ? DateOrder.YMD : order,
            shortYear,
            separator == '.',
            micros,
            cut,
            type)
        : null;
  }

  private long time() {
    take(",");
    require(take(" ") || take("T"));
    type = WrittenDate.TIMESTAMP;
    int hour = figure(1, 23);
    require(take(":"));
    int minute = figure(2, 59);
    int second = take(":") ? figure(2, 59) : 0;
    long fraction = take(".") || take(",") ? fraction() : 0;
    skipSpace();
    boolean afternoon = take("pm");
    if (afternoon || take("am")) {
      require(hour <= 12);
      hour = hour % 12 + (afternoon ? 12 : 0);
      skipSpace();
    }
    return (3600L * hour + 60L * minute + second - offset()) * Times.MICROS_PER_SECOND + fraction;
  }

  /** Whole microseconds. */
  private long fraction() {
    long micros = 0;
    require(isDigit());
    for (long unit = Times.MICROS_PER_SECOND / 10; isDigit(); unit /= 10) {
      int digit = cell.charAt(at++) - '0';
      cut |= unit == 0 && digit != 0;
      micros += unit * digit;
    }
    return micros;
  }

  private int offset() {
    if (at == cell.length()) {
      return 0;
    }
    type = WrittenDate.INSTANT;
    String rest = cell.substring(at);
    if (take("Z") || take("UTC") || !OFFSET.matcher(rest).matches()) {
      return 0;
    }
    at = cell.length();
    return ZoneOffset.of(rest).getTotalSeconds();
  }

  private Part part() {
    if (isDigit()) {
      return digits();
    }
    int start = at;
    while (at < cell.length() && Character.isLetter(cell.charAt(at))) {
      at++;
    }
    for (Month month : MONTHS) {
      if (at - start >= 3 && month.name().regionMatches(true, 0, cell, start, at - start)) {
        return new Part(month.getValue(), 0);
      }
    }
    valid = false;
    return new Part(0, 0);
  }

  private Part digits() {
    int start = at;
    int value = 0;
    while (isDigit() && at - start < 4) {
      value = 10 * value + cell.charAt(at++) - '0';
    }
    return new Part(value, at - start);
  }

  private int figure(int fewestDigits, int highest) {
    Part part = digits();
    require(part.digits() >= fewestDigits && part.digits() <= 2 && part.value() <= highest);
    return part.value();
  }

  /** A dot or a comma may have a space after it. */
  private char separator() {
    char separator = at < cell.length() ? cell.charAt(at++) : '\0';
    require("-/., ".indexOf(separator) >= 0);
    if (separator == '.' || separator == ',') {
      skipSpace();
    }
    return separator == ',' ? ' ' : separator;
  }

  private void skipSpace() {
    if (at < cell.length() && Character.isSpaceChar(cell.charAt(at))) {
      at++;
    }
  }

  private boolean take(String text) {
    boolean found = cell.regionMatches(true, at, text, 0, text.length());
    at += found ? text.length() : 0;
    return found;
  }

  private boolean isDigit() {
    return at < cell.length() && cell.charAt(at) >= '0' && cell.charAt(at) <= '9';
  }

  private void require(boolean condition) {
    valid &= condition;
  }
}
