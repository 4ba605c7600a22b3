package tidemark.ports.type;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;

/**
 * The text of dates and times. It is written as {@code 2026-01-31 13:45:00.25}, with {@code +00}
 * after an instant, and read in any ISO 8601 spelling. Parsers throw {@link
 * java.time.DateTimeException} or {@link ArithmeticException} rather than round.
 */
public final class Times {
  public static final long MICROS_PER_SECOND = 1_000_000;
  public static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

  private static final long NANOS_PER_SECOND = 1000 * MICROS_PER_SECOND;

  private static final DateTimeFormatter READER =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendPattern("[[' ']['T']")
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .appendPattern("[' ']")
          .parseLenient()
          .optionalStart()
          .appendOffset("+HH", "Z")
          .optionalEnd()
          .optionalStart()
          .appendOffset("+HH:mm:ss", "Z")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private static final DateTimeFormatter SIX_DIGITS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);

  private Times() {}

  public static long micros(Instant instant) {
    return Math.addExact(
        Math.multiplyExact(instant.getEpochSecond(), MICROS_PER_SECOND), instant.getNano() / 1000);
  }

  public static long micros(LocalDateTime wallClock) {
    return micros(wallClock.toInstant(ZoneOffset.UTC));
  }

  public static LocalDateTime wallClock(long micros) {
    return LocalDateTime.ofInstant(Instant.EPOCH.plus(micros, ChronoUnit.MICROS), ZoneOffset.UTC);
  }

  /** As SQL is given a timestamp, such as {@code 2026-01-31 13:45:00.250000}. */
  public static String sixDigits(LocalDateTime value) {
    return SIX_DIGITS.format(value);
  }

  /** The text of a {@code DATE}, {@code TIME}, {@code TIMESTAMP} or {@code TIMESTAMPTZ} value. */
  public static String format(Type type, long value) {
    if (value == Type.INFINITY || value == Type.MINUS_INFINITY) {
      return value < 0 ? "-infinity" : "infinity";
    }
    if (type.equals(Type.DATE)) {
      return LocalDate.ofEpochDay(value).toString();
    }
    return format(type, value, 0);
  }

  /** The text of a time or timestamp that lies so many nanoseconds after a finite value. */
  public static String format(Type type, long value, int nanos) {
    LocalDateTime moment = wallClock(value).plusNanos(nanos);
    String time = text(moment.toLocalTime());
    if (type.equals(Type.TIME)) {
      return value == MICROS_PER_DAY ? "24:00:00" : time;
    }
    return moment.toLocalDate() + " " + time + (type.kind() == Type.Kind.TIMESTAMPTZ ? "+00" : "");
  }

  /**
   * The formatter takes a fraction through BigDecimal, which shows when most rows have a misfit.
   */
  private static String text(LocalTime time) {
    String text = time.toString();
    if (time.getNano() == 0) {
      return time.getSecond() == 0 ? text + ":00" : text;
    }
    int end = text.length();
    while (text.charAt(end - 1) == '0') {
      end--;
    }
    return text.substring(0, end);
  }

  /**
   * The inverse of {@link #format}. Text with an offset counts as UTC, and so does text without.
   */
  public static long parse(Type type, String text) {
    if (type.equals(Type.TIME)) {
      return text.equals("24:00:00")
          ? MICROS_PER_DAY
          : exactly(LocalTime.parse(text).toNanoOfDay(), 1000);
    }
    if (text.equals("infinity") || text.equals("-infinity")) {
      return text.startsWith("-") ? Type.MINUS_INFINITY : Type.INFINITY;
    }
    TemporalAccessor fields = READER.parse(text);
    LocalTime time =
        requireNonNullElse(fields.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
    ZoneOffset offset = requireNonNullElse(fields.query(TemporalQueries.offset()), ZoneOffset.UTC);
    Instant instant = LocalDate.from(fields).atTime(time).toInstant(offset);
    if (!(type instanceof Type.Timestamp timestamp)) {
      // Not by way of microseconds, which end long before PostgreSQL's dates do.
      exactly(instant.getNano(), NANOS_PER_SECOND);
      return exactly(instant.getEpochSecond(), MICROS_PER_DAY / MICROS_PER_SECOND);
    }
    exactly(instant.getNano(), 1000 * timestamp.resolutionMicros());
    long micros = micros(instant);
    if (micros == Type.INFINITY) {
      throw new ArithmeticException("it would be taken for infinity");
    }
    return micros;
  }

  /** Whether the text, which {@link #parse} accepts, names its offset from UTC. */
  public static boolean hasOffset(String text) {
    return READER.parse(text).query(TemporalQueries.offset()) != null;
  }

  private static long exactly(long value, long unit) {
    if (value % unit != 0) {
      throw new ArithmeticException("it would be rounded");
    }
    return value / unit;
  }
}
