package tidemark.plugins.redshift.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tidemark.adapters.destination.vendor.Hashes;
import tidemark.testkit.standin.Lexicon;
import tidemark.testkit.standin.Match;
import tidemark.testkit.standin.Refusal;
import tidemark.testkit.standin.Sql;
import tidemark.testkit.standin.Token;
import tidemark.testkit.standin.Translator;

/** Redshift's SQL as PostgreSQL's. It refuses what Amazon's guide lists as unsupported. */
final class Grammar {
  private static final Lexicon LEXICON = new Lexicon("\"", "'", "'", true);
  private static final int MAX_TEXT = 65_535;
  private static final Pattern CAPITAL = Pattern.compile("[A-Z]");

  private static final Set<String> STATEMENTS =
      Set.of(
          "select", "with", "insert", "update", "delete", "create", "drop", "alter", "comment",
          "analyze", "grant", "revoke");

  /** Words of PostgreSQL's that Redshift lacks, and words that only Redshift reserves. */
  private static final Set<String> UNKNOWN =
      Set.of(
          ("bytea json jsonb uuid serial bigserial array ctid returning conflict lateral filter index sequence trigger savepoint unlogged cascade "
                  + "aes128 aes256 allowoverwrite backup blanksasnull bytedict bzip2 credentials defrag delta disable emptyasnull enable encode encrypt "
                  + "explicit gzip ignore language lun lzo minus new off offline oid old open percent permissions raw readratio recover respect restore "
                  + "snapshot sysdate system tag top wallet")
              .split(" "));

  private static final List<String> LEADER_ONLY =
      List.of(
          "current_timestamp",
          "now",
          "current_schema",
          "has_database_privilege",
          "has_schema_privilege",
          "has_table_privilege");

  private final Translator translator;

  /**
   * The function gives the type that holds so many bytes of a {@code bpchar} or {@code bytea}, or
   * so many places of a {@code numeric} of 19 digits.
   */
  Grammar(BiFunction<String, Integer, String> sized) {
    translator =
        new Translator()
            .refuse("DISTINCT FROM", "IS DISTINCT FROM is not supported")
            .refuse("DISTINCT ON", "SELECT DISTINCT ON is not supported")
            .refuse("PRIMARY KEY", "the stand-in knows only UNIQUE")
            .refuse("SELECT EXISTS", "EXISTS is only a condition")
            .refuse("OR EXISTS", "This type of correlated subquery pattern is not supported yet")
            .refuse(
                "OR NOT EXISTS", "This type of correlated subquery pattern is not supported yet")
            .refuse("(VALUES", "VALUES is not a table")
            .refuse("SELECT FROM", "syntax error at or near \"FROM\"")
            .refuse("[", "arrays and subscripts are not supported")
            .refuse("::", "the stand-in checks only CAST")
            .refuse("INTERVAL {length:string}", "the stand-in knows no intervals")
            .refuse(
                "ALTER COLUMN",
                "ALTER COLUMN can only resize a VARCHAR, and not inside a transaction")
            .refuse(", ADD", "ALTER TABLE adds one column at a time")
            .refuse("FOR UPDATE", "SELECT FOR UPDATE is not supported")
            .rewrite(
                "CAST({x:any} AS VARCHAR({n:token}))",
                cast ->
                    "redshift.to_varchar(%s)::%s"
                        .formatted(cast.get("x"), sized.apply("bpchar", size(cast, MAX_TEXT))))
            .rewrite("CAST({x:any} AS VARCHAR)", "redshift.to_varchar({x})::redshift.varchar65535")
            .rewrite(
                "CAST({x:any} AS VARBYTE({n:token}))",
                cast ->
                    "redshift.to_varbyte(%s)::%s"
                        .formatted(cast.get("x"), sized.apply("bytea", size(cast, 1 << 24))))
            .rewrite("VARCHAR({n:token})", type -> sized.apply("bpchar", size(type, MAX_TEXT)))
            .rewrite("VARBYTE({n:token})", type -> sized.apply("bytea", size(type, 1 << 24)))
            .rewrite("VARCHAR", unused -> sized.apply("bpchar", 256))
            .rewrite("TEXT", unused -> sized.apply("bpchar", 256))
            .rewrite("VARBYTE", unused -> sized.apply("bytea", 64_000))
            .rewrite("DECIMAL({p:token}, {n:token})", type -> decimal(type, sized))
            .rewrite("DECIMAL", "numeric(18, 0)")
            .rewrite("NUMERIC", "numeric(18, 0)")
            .rewrite("ANALYZE {table:name} ({columns:any})", "ANALYZE {table} ({columns})")
            .rewrite("svv_redshift_databases", "redshift.svv_redshift_databases")
            .rewrite("DISTSTYLE {style:token}", "")
            .rewrite("SORTKEY({columns:any})", "")
            // A key is not enforced, but it is in the catalogue.
            .rewrite("UNIQUE({columns:any})", "CHECK (num_nulls({columns}) >= 0)")
            .rewrite("||", "OPERATOR(redshift.||)")
            .rewrite("FROM_HEX({x:string})", "redshift.from_hex({x})")
            .rewrite("TO_HEX({x})", "redshift.to_hex({x})")
            .rewrite("SHA2({x}, {bits})", "redshift.sha2({x}, {bits})")
            .rewrite("SUBSTRING({x}, {from}, {n})", "substring({x}, {from}, {n})")
            .rewrite("DATEDIFF(microsecond, {a}, {b})", "redshift.micros_between({a}, {b})")
            .rewrite("GETDATE()", "date_trunc('second', statement_timestamp())::timestamp")
            .allowCalls(
                """
                select from join on where and or not in exists as values over by when then else case all using set distinct
                default cast count sum min max coalesce row_number dense_rank upper octet_length lower lpad ltrim replace random
                current_database quote_ident pg_get_expr current_schema
                has_database_privilege has_schema_privilege has_table_privilege""");
  }

  /** Names are folded and cut as Redshift does it. */
  static Sql read(String text, boolean caseSensitive) {
    if (text.getBytes(UTF_8).length > 16 << 20) {
      throw refusal("Statement is too large. Maximum Allowed: 16777216 bytes");
    }
    Sql sql = LEXICON.read(text);
    boolean catalogue = tables(sql).anyMatch(Grammar::isCatalogue);
    return sql.map(
        token -> {
          if (token.kind() == Token.Kind.STRING && token.text().getBytes(UTF_8).length > MAX_TEXT) {
            throw refusal("Value too long for character type");
          }
          if (caseSensitive && token.kind() == Token.Kind.QUOTED) {
            return new Token(token.kind(), shortened(cut(token.text())));
          }
          if (token.isName()) {
            return new Token(
                token.kind(),
                shortened(
                    cut(
                        CAPITAL
                            .matcher(token.text())
                            .replaceAll(letter -> "" + (char) (letter.group().charAt(0) + 32)))));
          }
          return catalogue && token.kind() == Token.Kind.STRING
              ? new Token(token.kind(), shortened(token.text()))
              : token;
        });
  }

  /** The tables that a statement names, but for those after a comma. */
  static Stream<Sql> tables(Sql sql) {
    return Stream.of("FROM", "JOIN", "INTO", "UPDATE", "USING")
        .flatMap(word -> sql.find(word + " {table:name}").stream())
        .map(match -> match.get("table"));
  }

  String translate(Sql sql) {
    boolean qualified = false;
    for (Token token : sql.tokens()) {
      if (!qualified && token.kind() == Token.Kind.WORD && UNKNOWN.contains(token.text())) {
        throw refusal("syntax error at or near \"" + token.text() + "\"");
      }
      qualified = token.is(".");
    }
    if (!STATEMENTS.contains(sql.tokens().get(0).text())) {
      throw refusal("the stand-in does not know " + sql.tokens().get(0));
    }
    if (sql.startsWith("DELETE")
        && Stream.of("", " WHERE {rest:any}", " USING {rest:any}")
            .allMatch(tail -> sql.match("DELETE FROM {table:name}" + tail).isEmpty())) {
      throw refusal("DELETE takes no alias");
    }
    if (sql.startsWith("UPDATE")
        && Stream.of("LEFT", "RIGHT", "FULL").anyMatch(side -> sql.split(side).size() > 1)) {
      throw refusal("Target table must be part of an equijoin predicate");
    }
    if (sql.find("EXISTS ({query:any})").stream()
        .map(match -> match.get("query"))
        .anyMatch(query -> Stream.of("OR", "OVER", "EXISTS").anyMatch(query::contains))) {
      throw refusal("This type of correlated subquery pattern is not supported yet");
    }
    if (LEADER_ONLY.stream().anyMatch(sql::contains)
        && !tables(sql).allMatch(Grammar::isCatalogue)) {
      throw refusal(
          "Specified types or functions (one per INFO message) not supported on Redshift tables.");
    }
    return translator.translate(sql).toString();
  }

  private static boolean isCatalogue(Sql table) {
    return table.toString().matches("(pg_|information_schema).*");
  }

  private static String decimal(Match type, BiFunction<String, Integer, String> sized) {
    if (Integer.parseInt(type.text("p")) > 38 || Integer.parseInt(type.text("n")) > 37) {
      throw refusal("DECIMAL takes a precision to 38 and a scale to 37");
    }
    return type.text("p").equals("19")
        ? sized.apply("numeric", Integer.parseInt(type.text("n")))
        : "numeric(%s, %s)".formatted(type.text("p"), type.text("n"));
  }

  private static int size(Match type, int most) {
    int size = type.get("n").last().is("MAX") ? most : Integer.parseInt(type.text("n"));
    if (size > most) {
      throw refusal("the length cannot exceed " + most);
    }
    return size;
  }

  private static String cut(String name) {
    while (name.getBytes(UTF_8).length > 127) {
      name = name.substring(0, name.offsetByCodePoints(name.length(), -1));
    }
    return name;
  }

  /** PostgreSQL would cut at 63 bytes, so a longer name is stored as its hash. */
  private static String shortened(String name) {
    return name.getBytes(UTF_8).length > 63 ? "long" + Hashes.of(name).substring(0, 32) : name;
  }

  private static Refusal refusal(String message) {
    return new Refusal(Refusal.SYNTAX, message);
  }
}
