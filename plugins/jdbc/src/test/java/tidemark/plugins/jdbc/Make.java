package tidemark.plugins.jdbc;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tidemark.ports.connector.JdbcUrl;
import tidemark.testkit.source.Lack;
import tidemark.testkit.source.Sample;

/**
 * What the contract must know of one make of database.
 *
 * @param spellings replacements in the contract's SQL, each {@code regex => text}
 * @param types samples of its types, which docs/databases.md lists under the name
 */
record Make(
    String name, List<String> spellings, Set<Lack> lacks, List<Sample> types, List<Sample> keys) {
  private static final String FETCH = " LIMIT 2 =>  FETCH FIRST 2 ROWS ONLY";
  private static final String TOP = "^SELECT (.*) LIMIT 2 => SELECT TOP 2 $1";
  private static final String DATES = "'\\d{4}-\\d\\d-\\d\\d' => DATE $0";
  private static final String TIMESTAMPS = "'\\d{4}-\\d\\d-\\d\\d [\\d:.]+' => TIMESTAMP $0";
  private static final String TEXTS = "\\b(CASE_BLIND_)?TEXT\\b => VARCHAR(40)";

  private static final Sample SMALLINT = Sample.of("SMALLINT", "smallint", "-32768");
  private static final Sample INTEGER = Sample.of("INTEGER", "integer", "2147483647");
  private static final Sample BIGINT = Sample.of("BIGINT", "bigint", "9223372036854775807");
  private static final Sample MONEY =
      Sample.of("DECIMAL(18,2)", "decimal(18,2)", "-0.01", "9999999999999999.99");
  private static final Sample WIDE =
      Sample.of("DECIMAL(31,18)", "decimal(31,18)", "12345.123456789012345678");
  private static final Sample DOUBLE = Sample.of("DOUBLE PRECISION", "double", "0.25", "-7.5");
  private static final Sample VARCHAR =
      Sample.of("VARCHAR(100)", "varchar(100)", "'a'", "'it''s' => it's");
  private static final Sample BOOLEAN =
      Sample.of("BOOLEAN", "boolean", "TRUE => true", "FALSE => false");
  private static final Sample DATE =
      Sample.of("DATE", "date", "'0001-01-01'", "'1582-10-15'", "'9999-12-31'");
  private static final Sample TIME = Sample.of("TIME", "time", "'13:45:01'");
  private static final Sample TIMESTAMP =
      Sample.of("TIMESTAMP(6)", "timestamp(6)", "'2026-01-31 13:45:00.000001'");
  private static final Sample NANOS =
      Sample.of(
          "TIMESTAMP(9)",
          "timestamp(6)",
          "'2026-01-31 13:45:00.123456789' => 2026-01-31 13:45:00.123456!2026-01-31 13:45:00.123456789",
          "'2026-01-31 13:45:00.123456788' => 2026-01-31 13:45:00.123456!2026-01-31 13:45:00.123456788",
          "'1969-12-31 23:59:59.9999999' => 1969-12-31 23:59:59.999999!1969-12-31 23:59:59.9999999",
          "'2026-01-31 13:45:00.123456'",
          "'2026-01-31 13:45:00'");
  private static final Sample INSTANT =
      Sample.of(
          "TIMESTAMP(6) WITH TIME ZONE",
          "timestamptz(6)",
          "TIMESTAMP '2026-01-31 13:45:00+09:00' => 2026-01-31 04:45:00+00");
  private static final Sample CLOB = Sample.of("CLOB", "text", "'é😀'");

  /** The types that all of them but Oracle spell alike. */
  private static final List<Sample> STANDARD =
      List.of(SMALLINT, INTEGER, BIGINT, MONEY, WIDE, DOUBLE, VARCHAR, DATE);

  private static final List<Sample> KEYS =
      List.of(
          Sample.key("VARCHAR(9)", "'a'", "'B'", "'Z'", "'10'", "'9'", "'i''s'"),
          Sample.key("DECIMAL(19,0)", "-9223372036854775808", "0", "9223372036854775808"),
          Sample.key("DECIMAL(10,2)", "0.1", "9", "19.99"),
          Sample.key(
              "DOUBLE PRECISION",
              "CAST(0.25 AS DOUBLE PRECISION)",
              "CAST(1E30 AS DOUBLE PRECISION)"),
          Sample.key("DATE", "'0001-01-01'", "'2026-01-01'", "'9999-12-31'"),
          Sample.key("TIMESTAMP(6)", "'2026-01-01 01:00:00'", "'2026-01-01 01:00:00.01'"));

  static Make of(JdbcUrl url) {
    return switch (url.subprotocol()) {
      case "oracle" ->
          new Make(
              "Oracle",
              List.of(
                  FETCH,
                  DATES,
                  TIMESTAMPS,
                  TEXTS,
                  "\\bBIGINT\\b => NUMBER(19)",
                  "DOUBLE PRECISION => BINARY_DOUBLE",
                  " UNION =>  FROM DUAL UNION"),
              Set.of(Lack.EMPTY_TEXT, Lack.FLOAT_BOUNDS, Lack.QUOTES_IN_NAMES),
              List.of(
                  Sample.of("NUMBER", "numeric", "2.75", "1E50 => 1" + "0".repeat(50)),
                  Sample.of("NUMBER(10)", "decimal(10,0)", "9999999999"),
                  Sample.of("NUMBER(38,18)", "decimal(38,18)", "12345.123456789012345678"),
                  Sample.of("BINARY_FLOAT", "real", "0.25"),
                  Sample.of("BINARY_DOUBLE", "double", "0.25"),
                  Sample.of("VARCHAR2(100)", "varchar(100)", "'é😀'", "'' => NULL"),
                  CLOB,
                  Sample.of("RAW(9)", "bytes", "HEXTORAW('00ff') => \\x00ff"),
                  Sample.of("DATE", "timestamp(0)", "'2026-01-31 13:45:01'"),
                  TIMESTAMP,
                  NANOS,
                  INSTANT),
              KEYS);
      case "db2" ->
          standard(
              "Db2",
              List.of(
                  FETCH,
                  " UNION =>  FROM SYSIBM.SYSDUMMY1 UNION",
                  "INTEGER PRIMARY => INTEGER NOT NULL PRIMARY"),
              Set.of(Lack.NESTED_WITH),
              BOOLEAN,
              TIME,
              TIMESTAMP,
              NANOS,
              CLOB,
              Sample.of("DECFLOAT", "numeric", "2.75", "CAST('NaN' AS DECFLOAT) => NaN"),
              Sample.of("VARCHAR(9) FOR BIT DATA", "bytes", "X'00ff' => \\x00ff"));
      case "teradata" ->
          standard(
              "Teradata",
              List.of(TOP, DATES, TIMESTAMPS),
              Set.of(Lack.NESTED_WITH, Lack.ORDERED_INDEXES),
              TIMESTAMP,
              INSTANT,
              Sample.of("NUMBER", "numeric", "2.75"));
      case "sap" ->
          standard(
              "SAP HANA",
              List.of(" UNION =>  FROM DUMMY UNION", "TIMESTAMP\\(6\\) => TIMESTAMP"),
              Set.of(),
              BOOLEAN,
              TIME,
              Sample.of("DECIMAL", "numeric", "2.75"),
              Sample.of(
                  "TIMESTAMP",
                  "timestamp(6)",
                  "'2026-01-31 13:45:00.1234567' => 2026-01-31 13:45:00.123456!2026-01-31 13:45:00.1234567"));
      case "netezza" ->
          standard(
              "Netezza",
              List.of("TIMESTAMP\\(6\\) => TIMESTAMP"),
              Set.of(Lack.KEYS, Lack.INDEXES),
              BOOLEAN,
              TIME,
              TIMESTAMP);
      case "vertica" ->
          new Make(
              "Vertica",
              List.of(TEXTS),
              Set.of(Lack.SNAPSHOTS, Lack.FLOAT_BOUNDS, Lack.KEYS, Lack.INDEXES),
              List.of(
                  Sample.of("INTEGER", "bigint", "9223372036854775807"),
                  MONEY,
                  WIDE,
                  DOUBLE,
                  VARCHAR,
                  DATE,
                  BOOLEAN,
                  TIME,
                  TIMESTAMP),
              KEYS);
      case "sybase", "jtds" ->
          standard(
              "Sybase ASE",
              List.of(TOP, "TIMESTAMP\\(6\\) => BIGDATETIME", " DROP COLUMN =>  DROP"),
              Set.of(Lack.NESTED_WITH),
              Sample.of("DATETIME", "timestamp(6)", "'2026-01-31 13:45:00.5'"),
              Sample.of("UNSIGNED BIGINT", "decimal(20,0)", "18446744073709551614"));
      case "ignite" ->
          new Make(
              "Ignite",
              List.of(
                  TEXTS,
                  "TIMESTAMP\\(6\\) => TIMESTAMP",
                  "DOUBLE PRECISION => DOUBLE",
                  DATES,
                  TIMESTAMPS),
              Set.of(Lack.SNAPSHOTS, Lack.FLOAT_BOUNDS, Lack.UNIQUE_INDEXES, Lack.MICROSECONDS),
              List.of(
                  SMALLINT,
                  INTEGER,
                  BIGINT,
                  DOUBLE,
                  DATE,
                  BOOLEAN,
                  Sample.of("DECIMAL(31,18)", "numeric", "12345.123456789012345678"),
                  Sample.of("VARCHAR(100)", "text", "'é😀'", "''"),
                  Sample.of("TIME", "time", "TIME '13:45:01' => 13:45:01"),
                  Sample.of(
                      "TIMESTAMP",
                      "timestamp(3)",
                      "'2026-01-31 13:45:00.001'",
                      "'1969-12-31 23:59:58.25'"),
                  Sample.of("VARBINARY", "bytes", "X'00ff' => \\x00ff"),
                  Sample.of(
                      "UUID",
                      "uuid",
                      "CAST('123e4567-e89b-12d3-a456-426614174000' AS UUID) => 123e4567-e89b-12d3-a456-426614174000")),
              // Ignite cannot make a table whose key is a DATE.
              KEYS.stream().filter(key -> !key.declared().equals("DATE")).toList());
      default ->
          standard(
              "Other",
              List.of(),
              Set.of(),
              BOOLEAN,
              TIME,
              TIMESTAMP,
              INSTANT,
              CLOB,
              Sample.of("VARBINARY(9)", "bytes", "X'00ff' => \\x00ff"));
    };
  }

  private static Make standard(
      String name, List<String> spellings, Set<Lack> lacks, Sample... types) {
    return new Make(
        name,
        Stream.concat(Stream.of(TEXTS), spellings.stream()).toList(),
        Stream.concat(Stream.of(Lack.SNAPSHOTS, Lack.FLOAT_BOUNDS), lacks.stream())
            .collect(Collectors.toSet()),
        Stream.concat(STANDARD.stream(), Stream.of(types)).toList(),
        KEYS);
  }
}
