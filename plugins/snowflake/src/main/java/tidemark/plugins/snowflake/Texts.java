package tidemark.plugins.snowflake;

import java.util.stream.IntStream;
import tidemark.ports.type.Type;

/** SQL for a value's text. Every format is spelled out, so no parameter changes it. */
final class Texts {
  private Texts() {}

  static String of(String value, Type type) {
    return switch (type.kind()) {
      case NUMERIC, TEXT, JSON, UUID, INTERVAL -> value;
      case BOOLEAN, SMALLINT, INTEGER, BIGINT, DECIMAL -> "TO_VARCHAR(" + value + ")";
      case REAL, DOUBLE -> floating(value, type);
      case BYTES -> "'\\\\x' || HEX_ENCODE(" + value + ", 0)";
      case DATE -> "TO_VARCHAR(" + value + ", 'YYYY-MM-DD')";
      case TIME -> clock(value, "");
      case TIMESTAMP -> clock(value, "YYYY-MM-DD ");
      case TIMESTAMPTZ -> clock(value, "YYYY-MM-DD ") + " || '+00'";
    };
  }

  private static String clock(String value, String date) {
    return "RTRIM(RTRIM(TO_VARCHAR(%s, '%sHH24:MI:SS.FF6'), '0'), '.')".formatted(value, date);
  }

  /** A plain cast keeps only about ten digits. */
  private static String floating(String value, Type type) {
    return """
        CASE WHEN %1$s = 'NaN'::FLOAT THEN 'NaN'
          WHEN %1$s = 'inf'::FLOAT THEN 'Infinity' WHEN %1$s = '-inf'::FLOAT THEN '-Infinity'
          WHEN %1$s = 0 THEN IFF(ATAN2(%1$s, -1) < 0, '-0.0', '0.0')
          ELSE REGEXP_REPLACE(IFF(ABS(%1$s) >= 0.001 AND ABS(%1$s) < 10000000,
            TO_VARCHAR(TRY_TO_NUMBER(%2$s, 38, 20)), %2$s), '([.][0-9]([0-9]*[1-9])?)0*', '\\\\1') END"""
        .formatted(value, shortest(value, type));
  }

  /** Scientific notation, with the fewest digits that give the same value back. */
  private static String shortest(String value, Type type) {
    boolean real = type.equals(Type.REAL);
    int enough = real ? 9 : 17;
    String halfStep = "POW(2, FLOOR(LOG(2, NULLIF(ABS(%s), 0))) - 24)".formatted(value);
    StringBuilder choice = new StringBuilder("CASE");
    for (int digits : IntStream.range(real ? 6 : 15, enough).toArray()) {
      String text = scientific(value, digits);
      String back = "TRY_TO_DOUBLE(" + text + ")";
      String same =
          real ? "ABS(%s - %s) < %s".formatted(back, value, halfStep) : back + " = " + value;
      choice.append(" WHEN %s THEN %s".formatted(same, text));
    }
    return choice + " ELSE " + scientific(value, enough) + " END";
  }

  private static String scientific(String value, int digits) {
    return "TO_VARCHAR(%s, 'FM9.%sEE')".formatted(value, "0".repeat(digits - 1));
  }
}
