package tidemark.plugins.csv;

import java.nio.charset.Charset;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.connector.Option;
import tidemark.ports.failure.Failure;

/** What the user has said about how the files are written. The rest is inferred from each file. */
record Settings(Endpoint endpoint) {
  private static final Option ENCODING =
      text("encoding", "utf-8", "That of files without a byte order mark, such as windows-1252.");
  private static final Option SEPARATOR =
      text("separator", null, "What stands between values.", "comma", "semicolon", "tab", "pipe");
  private static final Option HEADER_ROW =
      new Option("header_row", Option.Kind.COUNT, "The line that has the column names.");
  private static final Option DATE_ORDER =
      text("date_order", null, "How to read a date such as 1/2/2026.", "mdy", "dmy", "ymd");
  private static final Option DECIMAL_MARK =
      text("decimal_mark", null, "How to read a number such as 1,234.", "point", "comma");
  private static final Option TEXT_COLUMNS =
      text(
          "text_columns",
          "",
          "Columns to load as they are spelled, with commas between them, or * for all.");
  private static final Option TOTAL_ROWS =
      text("total_rows", null, "What to do with rows that look like totals.", "skip", "keep");
  private static final Option SETTLE_SECONDS =
      new Option(
          "settle_seconds",
          Option.Kind.COUNT,
          "5",
          List.of(),
          "How long a file must have been left alone before it is read.");

  static final List<Option> OPTIONS =
      List.of(
          ENCODING,
          SEPARATOR,
          HEADER_ROW,
          DATE_ORDER,
          DECIMAL_MARK,
          TEXT_COLUMNS,
          TOTAL_ROWS,
          SETTLE_SECONDS,
          Option.FINE_TIMES);

  enum TotalRows {
    SKIP,
    KEEP
  }

  Charset encoding() {
    String name = endpoint.get(ENCODING).orElseThrow();
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw Failure.refused(
          "`encoding` is '" + name + "', which is not the name of an encoding.",
          "Use one such as utf-8, windows-1252, shift_jis or utf-16le.");
    }
  }

  Set<Separator> separators() {
    return allowed(SEPARATOR, Separator.class);
  }

  Optional<Long> headerRow() {
    return endpoint.get(HEADER_ROW).map(Long::parseLong);
  }

  Set<DateOrder> dateOrders() {
    return allowed(DATE_ORDER, DateOrder.class);
  }

  Set<DecimalMark> decimalMarks() {
    return allowed(DECIMAL_MARK, DecimalMark.class);
  }

  /** Looks for the name in the list, rather than split it, because a name may hold a comma. */
  boolean isText(String column) {
    String listed = endpoint.get(TEXT_COLUMNS).orElseThrow();
    return Pattern.compile(
            "(^|,)\\s*(\\*|" + Pattern.quote(column) + ")\\s*(,|$)",
            Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
        .matcher(listed)
        .find();
  }

  boolean mayTotalRows(TotalRows choice) {
    return allowed(TOTAL_ROWS, TotalRows.class).contains(choice);
  }

  Duration settle() {
    return Duration.ofSeconds(Long.parseLong(endpoint.get(SETTLE_SECONDS).orElseThrow()));
  }

  /** Differs where the same bytes might give other rows. */
  String fingerprint() {
    return Integer.toHexString(new TreeMap<>(endpoint.options()).toString().hashCode());
  }

  /** The user's choice, else every one. */
  private <E extends Enum<E>> Set<E> allowed(Option option, Class<E> type) {
    return endpoint
        .get(option)
        .map(name -> EnumSet.of(Enum.valueOf(type, name.toUpperCase(Locale.ROOT))))
        .orElseGet(() -> EnumSet.allOf(type));
  }

  private static Option text(
      String name, @Nullable String usual, String description, String... choices) {
    return new Option(name, Option.Kind.TEXT, usual, List.of(choices), description);
  }
}
