package tidemark.ports.batch;

import java.time.DateTimeException;
import org.jspecify.annotations.Nullable;
import tidemark.ports.type.Times;
import tidemark.ports.type.Type;

/**
 * Times with more digits after the second than their type has. Each is cut to the nearest earlier
 * value, so that it stays in the same ranges at both ends, and is a misfit that is not NULL.
 */
public final class FineTimes {
  private static final String REASON =
      "its last digits were cut; keep them with `types: {COLUMN: text}`, or accept the cut with `fine_times: cut`";

  private static final int MICRO_DIGITS = 6;

  private FineTimes() {}

  /** Whether the type has digits after the second. */
  public static boolean occurIn(Type type) {
    return type instanceof Type.Timestamp || type.equals(Type.TIME);
  }

  /** Appends what is left of a time that has lost digits. */
  public static void addCut(LongVector vector, long micros, String original) {
    vector.keep(original, REASON);
    vector.add(micros);
  }

  /** Appends a time that lies from 0 to 999 nanoseconds after a microsecond. */
  public static void add(LongVector vector, long micros, int nanos) {
    if (nanos == 0) {
      vector.add(micros);
    } else {
      addCut(vector, micros, Times.format(vector.type(), micros, nanos));
    }
  }

  /** As {@link Values#add}, except that a time is cut where it would have been NULL. */
  public static void add(Vector vector, @Nullable String text) {
    Type type = vector.type();
    if (text == null || !occurIn(type) || text.indexOf('.') < 0) {
      Values.add(vector, text);
      return;
    }
    int start = text.indexOf('.') + 1;
    int kept = start + (type instanceof Type.Timestamp time ? time.digits() : MICRO_DIGITS);
    int end = start;
    boolean loses = false;
    for (; end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9'; end++) {
      loses |= end >= kept && text.charAt(end) != '0';
    }
    try {
      String whole = text.substring(0, kept == start ? start - 1 : Math.min(kept, end));
      long micros = Times.parse(type, whole + text.substring(end));
      if (loses) {
        addCut((LongVector) vector, micros, text);
      } else {
        ((LongVector) vector).add(micros);
      }
    } catch (ArithmeticException | DateTimeException notATime) {
      Values.add(vector, text);
    }
  }
}
