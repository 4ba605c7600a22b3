package tidemark.plugins.snowflake.standin;

import java.util.List;
import java.util.Set;
import tidemark.testkit.standin.Lexicon;
import tidemark.testkit.standin.Match;
import tidemark.testkit.standin.Refusal;
import tidemark.testkit.standin.Sql;
import tidemark.testkit.standin.Token;
import tidemark.testkit.standin.Translator;

/** Snowflake's types and functions in the engine's SQL. A function that is not here is refused. */
final class Grammar {
  static final Lexicon LEXICON = new Lexicon("\"", "'", "'", true);

  /** Without a format, a float keeps ten digits and a time three after the second. */
  static final String TEXT_MACRO =
      """
      CREATE MACRO main.plain_text(v) AS CASE
        WHEN typeof(v) = 'DOUBLE' THEN printf('%.10g', TRY_CAST(v::VARCHAR AS DOUBLE))
        WHEN typeof(v) LIKE 'DECIMAL%' THEN regexp_replace(v::VARCHAR, '^(-?)\\.', '\\10.')
        WHEN typeof(v) LIKE 'TIME%' THEN regexp_replace(v::VARCHAR, '(\\.\\d{3})\\d+', '\\1')
        ELSE v::VARCHAR END""";

  /** Those reserved words that could pass for a name. */
  private static final Set<String> RESERVED =
      Set.of(
          "CURRENT",
          "FOLLOWING",
          "INCREMENT",
          "MINUS",
          "OF",
          "QUALIFY",
          "REGEXP",
          "REVOKE",
          "RLIKE",
          "ROW",
          "ROWS",
          "SAMPLE",
          "SOME",
          "START",
          "TRIGGER",
          "WHENEVER",
          "WINDOW",
          "ROWID");

  private static final Translator STATEMENTS = translator("VARCHAR");
  private static final Translator CASE_BLIND = translator("VARCHAR COLLATE NOCASE");

  private Grammar() {}

  static Sql translate(Sql sql) {
    return translate(sql, false);
  }

  static Sql translate(Sql sql, boolean caseBlind) {
    for (Token token : sql.tokens()) {
      if (token.kind() == Token.Kind.WORD && RESERVED.contains(token.text())) {
        throw new Refusal(Refusal.SYNTAX, "syntax error: unexpected '" + token.text() + "'");
      }
    }
    for (Match window : sql.find("ROW_NUMBER() OVER ({window:any})")) {
      if (!window.get("window").contains("ORDER BY")) {
        throw new Refusal("2061", "Window function type [ROW_NUMBER] requires ORDER BY.");
      }
    }
    return (caseBlind ? CASE_BLIND : STATEMENTS).translate(sql);
  }

  private static Translator translator(String text) {
    Translator translator =
        new Translator()
            .rewrite("NUMBER({precision}, {scale})", Grammar::number)
            .rewrite("VARCHAR({length})", match -> sized(match, 128 << 20, text))
            .rewrite("BINARY({length})", match -> sized(match, 64 << 20, "BLOB"))
            .rewrite("FLOAT", "DOUBLE")
            .rewrite("TIME(6)", "TIME")
            .rewrite("TIMESTAMP_NTZ(6)", "TIMESTAMP")
            .rewrite("TIMESTAMP_LTZ(6)", "TIMESTAMPTZ")
            .rewrite("COLLATE({text}, '')", "decode(encode({text}))")
            .rewrite("CONCAT_WS({between}, {parts:any})", Grammar::concatenated)
            .rewrite("DATE_PART(EPOCH_MICROSECOND, {instant})", "epoch_us({instant})")
            .rewrite("HASH({value})", "hash({value})")
            .rewrite("HEX_ENCODE({bytes}, 0)", "lower(hex({bytes}))")
            .rewrite("IFF({test}, {yes}, {no})", "if({test}, {yes}, {no})")
            .rewrite("EXISTS (SELECT 1 FROM {rows:name} S WHERE {match})", Grammar::exists)
            .rewrite("RANDOM()", "CAST((random() - 0.5) * 1.8e19 AS BIGINT)")
            .rewrite(
                "REGEXP_REPLACE({text}, {from}, {to})", "regexp_replace({text}, {from}, {to}, 'g')")
            .rewrite("SHA2({text})", "sha256({text})")
            .rewrite("SHA2_BINARY({text})", "unhex(sha256({text}))")
            .rewrite("TO_VARCHAR({value}, {format:string})", Grammar::formatted)
            .rewrite("TO_VARCHAR({value})", "memory.main.plain_text({value})")
            .rewrite("TRY_TO_DOUBLE({text})", "TRY_CAST({text} AS DOUBLE)")
            .rewrite("TRY_TO_NUMBER({text}, {p}, {s})", "TRY_CAST({text} AS DECIMAL({p}, {s}))")
            .allowCalls(
                """
                AND AS BY ELSE EXISTS FROM IN INSERT JOIN NOT ON OR OVER SELECT THEN USING VALUES WHEN WHERE ALL
                ABS ATAN2 CAST COALESCE COUNT FLOOR GREATEST LEAST LEFT LENGTH LOG LOWER LPAD LTRIM MAX MIN NULLIF
                OCTET_LENGTH POW REPLACE ROW_NUMBER RTRIM SUM""");
    for (String place : List.of("SELECT", "WHEN", "OR", "OR NOT")) {
      translator.refuse(place + " EXISTS (", "Unsupported subquery type cannot be evaluated");
    }
    for (String foreign :
        List.of("ANTI JOIN", "ON CONFLICT", "RETURNING", "BY SOURCE", "TIMESTAMPTZ")) {
      translator.refuse(foreign, "syntax error: unexpected " + foreign);
    }
    return translator;
  }

  private static String number(Match type) {
    int precision = Integer.parseInt(type.text("precision"));
    int scale = Integer.parseInt(type.text("scale"));
    if (precision > 38 || scale > 37) {
      throw new Refusal(Refusal.SYNTAX, "Invalid number precision or scale.");
    }
    return "DECIMAL(" + precision + "," + scale + ")";
  }

  private static String sized(Match type, int most, String name) {
    if (Long.parseLong(type.text("length")) > most) {
      throw new Refusal(Refusal.SYNTAX, "Invalid length: the most is " + most + ".");
    }
    return name;
  }

  /** The engine would run the subquery once for 0 and -0 together. */
  private static String exists(Match query) {
    String match = query.get("match").toString();
    return "EXISTS (SELECT 1 FROM %s S WHERE %s%s)"
        .formatted(query.get("rows"), match, match.contains("hash(") ? " AND T.rowid >= 0" : "");
  }

  /** Unlike the engine's, it is NULL if any part is. */
  private static String concatenated(Match call) {
    List<String> parts = call.get("parts").split(",").stream().map(Sql::toString).toList();
    return "(" + String.join(" || " + call.get("between") + " || ", parts) + ")";
  }

  private static String formatted(Match call) {
    String format = call.text("format");
    Sql value = call.get("value");
    if (format.matches("FM9\\.0+EE")) {
      return "regexp_replace(printf('%%.%sE', %s), 'E\\+?(-?)0?', 'E\\1')"
          .formatted(format.length() - "FM9.EE".length(), value);
    }
    String pattern =
        format.replace("YYYY-MM-DD", "%Y-%m-%d").replace("HH24:MI:SS.FF6", "%H:%M:%S.%f");
    return "strftime(%s%s, '%s')"
        .formatted(format.startsWith("HH") ? "DATE '1970-01-01' + " : "", value, pattern);
  }
}
