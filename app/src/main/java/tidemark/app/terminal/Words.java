package tidemark.app.terminal;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Numbers, times and names as people read them, the same in every locale. */
public final class Words {
  private Words() {}

  /** 1,234,567. */
  public static String number(long value) {
    StringBuilder digits = new StringBuilder(Long.toString(value));
    for (int at = digits.length() - 3; at > (value < 0 ? 1 : 0); at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  /** "1 row", "2 rows". */
  public static String count(long value, String noun) {
    return number(value) + " " + noun + (value == 1 ? "" : "s");
  }

  /** The two largest units: "0.4s", "3m 20s", "2d 4h". */
  public static String duration(Duration time) {
    if (time.toMinutes() == 0) {
      return time.toSeconds() + "." + time.toMillisPart() / 100 + "s";
    }
    if (time.toHours() == 0) {
      return time.toMinutes() + "m " + time.toSecondsPart() + "s";
    }
    return time.toDays() == 0
        ? time.toHours() + "h " + time.toMinutesPart() + "m"
        : time.toDays() + "d " + time.toHoursPart() + "h";
  }

  /** "512 B", "12.3 MiB". */
  public static String bytes(long bytes) {
    if (bytes < 1024) {
      return bytes + " B";
    }
    int power = (63 - Long.numberOfLeadingZeros(bytes)) / 10;
    long tenths = (bytes * 10) >> (10 * power);
    return tenths / 10 + "." + tenths % 10 + " " + " KMGTPE".charAt(power) + "iB";
  }

  /** "id = 7, code = NULL". */
  public static String pairs(Map<String, ? extends @Nullable String> values) {
    return values.entrySet().stream()
        .map(value -> value.getKey() + " = " + Objects.toString(value.getValue(), "NULL"))
        .collect(joining(", "));
  }

  /** A constant as it is written in the configuration and in JSON. */
  public static String label(Enum<?> constant) {
    return constant.toString().toLowerCase(Locale.ROOT);
  }

  /** A name that stays on one line, and cannot steer the terminal. */
  public static String name(String name) {
    return printable(name).replace("\n", "\\n").replace("\t", "\\t");
  }

  /** The text with control characters, other than line ends and tabs, written out. */
  static String printable(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); at++) {
      char next = text.charAt(at);
      boolean steersLayout =
          (next >= 0x2028 && next <= 0x202E) || (next >= 0x2066 && next <= 0x2069);
      if (steersLayout || (Character.isISOControl(next) && next != '\n' && next != '\t')) {
        shown.append(String.format("\\u%04x", (int) next));
      } else {
        shown.append(next);
      }
    }
    return shown.toString();
  }
}
