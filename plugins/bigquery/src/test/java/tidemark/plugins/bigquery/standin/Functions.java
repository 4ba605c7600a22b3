package tidemark.plugins.bigquery.standin;

import static java.util.Map.entry;

import com.google.zetasql.Value;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tidemark.testkit.standin.Token;

/** GoogleSQL's literals, casts and functions, as the engine's. */
final class Functions {
  static final List<String> MACROS =
      List.of(
          "CREATE MACRO trimmed(x) AS regexp_replace(CAST(x AS VARCHAR), '\\.0*$|(\\.\\d*?)0+$', '\\1')",
          "CREATE MACRO padded(x, n) AS split_part(x, '.', 1) || CASE WHEN n > 0 THEN '.' || rpad(split_part(x, '.', 2), n, '0') ELSE '' END",
          "CREATE MACRO scaled(x) AS CAST(replace(padded(x, 38), '.', '') AS BIGNUM)");

  /** Each number stands for an argument, and the star for all of them. */
  private static final Map<String, String> TEMPLATES =
      Map.ofEntries(
          entry("$not", "NOT #0"),
          entry("$is_null", "#0 IS NULL"),
          entry("$is_true", "#0 IS TRUE"),
          entry("$is_distinct_from", "#0 IS DISTINCT FROM #1"),
          entry("$is_not_distinct_from", "#0 IS NOT DISTINCT FROM #1"),
          entry("$equal", "#0 = #1"),
          entry("$not_equal", "#0 <> #1"),
          entry("$less", "#0 < #1"),
          entry("$less_or_equal", "#0 <= #1"),
          entry("$greater", "#0 > #1"),
          entry("$greater_or_equal", "#0 >= #1"),
          entry("$between", "#0 BETWEEN #1 AND #2"),
          entry("$like", "#0 LIKE #1"),
          entry("$add", "#0 + #1"),
          entry("$subtract", "#0 - #1"),
          entry("$multiply", "#0 * #1"),
          entry("$count_star", "count(*)"),
          entry("count", "count(#*)"),
          entry("sum", "sum(#0)"),
          entry("min", "min(#0)"),
          entry("max", "max(#0)"),
          entry("row_number", "row_number()"),
          entry("coalesce", "coalesce(#*)"),
          entry("if", "if(#*)"),
          entry("is_nan", "isnan(#0)"),
          entry("is_inf", "isinf(#0)"),
          entry("lpad", "lpad(#0, CAST(#1 AS INTEGER), #2)"),
          entry("length", "length(#0)"),
          entry("ltrim", "ltrim(#*)"),
          entry("replace", "replace(#*)"),
          entry("farm_fingerprint", "CAST(hash(#0) >> 1 AS BIGINT)"),
          entry("to_hex", "lower(hex(#0))"),
          entry("sha256", "unhex(sha256(#0))"),
          entry("generate_uuid", "CAST(uuid() AS VARCHAR)"),
          // Not the same text, but equal for the same values. The plugin only ever compares it.
          entry("to_json_string", "coalesce(hex(encode(CAST(#0 AS VARCHAR))), 'null')"),
          entry("unix_micros", "epoch_us(#0)"));

  private static final Map<String, String> INFIX =
      Map.of("$and", " AND ", "$or", " OR ", "concat", " || ");
  private static final Set<String> SPECIAL =
      Set.of(
          "$in",
          "$case_no_value",
          "$case_with_value",
          "format",
          "format_time",
          "format_datetime",
          "format_timestamp");

  private Functions() {}

  static Set<String> names() {
    Set<String> names = new HashSet<>(TEMPLATES.keySet());
    names.addAll(INFIX.keySet());
    names.addAll(SPECIAL);
    return names;
  }

  /** The kind is that of the value that the function works on. */
  static String call(String name, List<String> given, Kind kind) {
    boolean ordering = name.matches("\\$(less|greater|between).*");
    List<String> arguments =
        ordering ? given.stream().map(value -> ordered(value, kind)).toList() : given;
    if (kind == Kind.BIGNUMERIC && (name.equals("min") || name.equals("max"))) {
      return "arg_%s(%s, scaled(%2$s))".formatted(name, given.get(0));
    }
    if (kind == Kind.FLOAT && name.equals("$equal")) {
      return "%s = %s AND NOT isnan(%1$s)".formatted(given.get(0), given.get(1));
    }
    if (INFIX.containsKey(name)) {
      return String.join(INFIX.get(name), arguments);
    }
    if (TEMPLATES.containsKey(name)) {
      String[] parts = TEMPLATES.get(name).split("#", -1);
      StringBuilder sql = new StringBuilder(parts[0]);
      for (int i = 1; i < parts.length; i++) {
        char which = parts[i].charAt(0);
        sql.append(which == '*' ? String.join(", ", arguments) : arguments.get(which - '0'))
            .append(parts[i].substring(1));
      }
      return sql.toString();
    }
    return switch (name) {
      case "$in" ->
          "%s IN (%s)".formatted(given.get(0), String.join(", ", given.subList(1, given.size())));
      case "$case_no_value" -> cases("CASE", given);
      case "$case_with_value" -> cases("CASE " + given.get(0), given.subList(1, given.size()));
      default -> format(given.get(0), given.get(1), kind, name);
    };
  }

  static String ordered(String value, Kind kind) {
    return kind == Kind.BIGNUMERIC ? "scaled(" + value + ")" : value;
  }

  /** A table cannot hold a negative zero. */
  static String stored(String value, Kind kind) {
    return kind == Kind.FLOAT ? "(%s + 0.0)".formatted(value) : value;
  }

  static String cast(String value, Kind from, Kind to) {
    if (from == Kind.NUMERIC && (to == Kind.STRING || to == Kind.BIGNUMERIC)) {
      return "trimmed(" + value + ")";
    }
    if (from == Kind.STRING && to == Kind.BIGNUMERIC) {
      return "trimmed(" + value + ")";
    }
    return from == Kind.STRING && to == Kind.BYTES
        ? "encode(" + value + ")"
        : "CAST(%s AS %s)".formatted(value, to.engine);
  }

  static String literal(Value value) {
    Kind kind = Kind.of(value.getType());
    if (value.isNull()) {
      return "CAST(NULL AS " + kind.engine + ")";
    }
    return switch (kind) {
      case STRING -> text(value.getStringValue());
      case BYTES ->
          "from_base64('%s')"
              .formatted(Base64.getEncoder().encodeToString(value.getBytesValue().toByteArray()));
      case BOOLEAN -> typed(value.getBoolValue(), kind);
      case INTEGER -> typed(value.getInt64Value(), kind);
      case FLOAT -> typed(value.getDoubleValue(), kind);
      case NUMERIC -> typed(Kind.digits(value.getNumericValue()), kind);
      case BIGNUMERIC -> text(Kind.digits(value.getBigNumericValue()));
      case DATE -> typed(value.getLocalDateValue(), kind);
      case TIME -> typed(kind.wire(value.getLocalTimeValue()), kind);
      case DATETIME -> typed(kind.wire(value.getLocalDateTimeValue()), kind);
      case TIMESTAMP ->
          typed(Instant.EPOCH.plus(value.getTimestampUnixMicros(), ChronoUnit.MICROS), kind);
    };
  }

  private static String typed(Object value, Kind kind) {
    return "CAST('%s' AS %s)".formatted(value, kind.engine);
  }

  private static String text(String value) {
    return "("
        + new Token(Token.Kind.STRING, value).toString().replace("\0", "' || chr(0) || '")
        + ")";
  }

  private static String cases(String start, List<String> arguments) {
    StringBuilder sql = new StringBuilder(start);
    for (int i = 0; i + 1 < arguments.size(); i += 2) {
      sql.append(" WHEN ").append(arguments.get(i)).append(" THEN ").append(arguments.get(i + 1));
    }
    return sql + " ELSE " + arguments.get(arguments.size() - 1) + " END";
  }

  /**
   * Only the plugin's own formats. What they give in GoogleSQL is tested on ZetaSQL's evaluator.
   */
  private static String format(String quoted, String value, Kind kind, String function) {
    String pattern = quoted.substring(2, quoted.length() - 2);
    if (pattern.matches("%\\.\\d+f") && (kind == Kind.NUMERIC || kind == Kind.BIGNUMERIC)) {
      return "padded(%s, %s)"
          .formatted(cast(value, kind, Kind.STRING), pattern.replaceAll("\\D", ""));
    }
    return switch (function + " " + pattern) {
      case "format %.17g" -> "printf('%.17g', " + value + ")";

      case "format_time %H:%M:%E*S",
          "format_datetime %E4Y-%m-%d %H:%M:%E*S",
          "format_timestamp %E4Y-%m-%d %H:%M:%E*S+00" ->
          cast(value, kind, Kind.STRING);
      default -> throw Reason.unsupported(function + " " + pattern);
    };
  }
}
