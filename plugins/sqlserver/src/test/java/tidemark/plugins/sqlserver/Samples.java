package tidemark.plugins.sqlserver;

import static tidemark.testkit.source.Sample.key;

import java.util.List;
import tidemark.testkit.source.Sample;

/** Values of each type, and keys whose order is easy to get wrong. */
final class Samples {
  static final List<Sample> TYPES =
      List.of(
          Sample.of("bit", "boolean", "0 => false", "1 => true"),
          Sample.of("tinyint", "smallint", "0", "255"),
          Sample.of("smallint", "smallint", "-32768", "32767"),
          Sample.of("int", "integer", "-2147483648", "2147483647"),
          Sample.of("bigint", "bigint", "-9223372036854775808", "9223372036854775807"),
          Sample.of(
              "decimal(38,18)",
              "decimal(38,18)",
              "12345.123456789012345678",
              "0 => 0." + "0".repeat(18)),
          Sample.of("numeric(9,2)", "decimal(9,2)", "-9999999.99", "0.01"),
          Sample.of("money", "decimal(19,4)", "-922337203685477.5807", "0.0001", "0.0002"),
          Sample.of("smallmoney", "decimal(10,4)", "214748.3647"),
          Sample.of("real", "real", "0.1", "3.4028235E38"),
          Sample.of("float", "double", "0.1", "0.30000000000000004", "1.7976931348623157E308"),
          Sample.of("char(3)", "varchar(3)", "'a' => a  "),
          Sample.of("nchar(3)", "varchar(3)", "N'名' => 名  "),
          Sample.of("varchar(9)", "varchar(9)", "''", "'é'", "'a '", "'a'"),
          Sample.of("nvarchar(9)", "varchar(9)", "N'😀' => 😀", "'\\N'"),
          Sample.of(
              "varchar(max)",
              "text",
              "REPLICATE(CAST('x' AS varchar(max)), 9000) => " + "x".repeat(9000)),
          Sample.of("nvarchar(max)", "text", "''", "N'名前' => 名前"),
          Sample.of("text", "text", "'a'", "'A'"),
          Sample.of("ntext", "text", "N'名前' => 名前"),
          Sample.of("xml", "text", "'<a b=\"1\">x</a>'"),
          Sample.of("hierarchyid", "text", "'/'", "'/1/2/'"),
          Sample.of("binary(2)", "bytes", "0x01 => \\x0100", "0xff00 => \\xff00"),
          Sample.of("varbinary(max)", "bytes", "0x => \\x", "0x00 => \\x00", "0x0000 => \\x0000"),
          Sample.of("image", "bytes", "0x00ff => \\x00ff"),
          Sample.of(
              "uniqueidentifier",
              "uuid",
              guid("00112233-4455-6677-8899-AABBCCDDEEFF")
                  + " => 00112233-4455-6677-8899-aabbccddeeff"),
          Sample.of("date", "date", "'0001-01-01'", "'1582-10-10'", "'9999-12-31'"),
          Sample.of(
              "time(7)",
              "time",
              "'00:00:00'",
              "'23:59:59.9999999' => 23:59:59.999999!23:59:59.9999999"),
          Sample.of(
              "smalldatetime",
              "timestamp(0)",
              "'1900-01-01T00:00:00' => 1900-01-01 00:00:00",
              "'2079-06-06T23:59:00' => 2079-06-06 23:59:00"),
          Sample.of(
              "datetime",
              "timestamp(3)",
              datetime("1753-01-01T00:00:00.003") + " => 1753-01-01 00:00:00.003",
              datetime("2026-03-08T02:30:00.857") + " => 2026-03-08 02:30:00.857",
              datetime("9999-12-31T23:59:59.997") + " => 9999-12-31 23:59:59.997"),
          Sample.of(
              "datetime2(3)", "timestamp(3)", "'0001-01-01 00:00:00.001'", "'1582-10-10 12:00:00'"),
          Sample.of(
              "datetime2(7)",
              "timestamp(6)",
              "'1969-12-31 23:59:59.9999999' => 1969-12-31 23:59:59.999999!1969-12-31 23:59:59.9999999",
              "'9999-12-31 23:59:59.9999999' => 9999-12-31 23:59:59.999999!9999-12-31 23:59:59.9999999"),
          Sample.of(
              "datetimeoffset(7)",
              "timestamptz(6)",
              "'2026-01-01 05:30:00.1234567+05:30' => 2026-01-01 00:00:00.123456+00!2026-01-01 00:00:00.1234567+00",
              "'1582-10-10 00:00:00+00:00' => 1582-10-10 00:00:00+00",
              "'0001-01-01 00:00:00+00:00' => 0001-01-01 00:00:00+00"));

  static final List<Sample> KEYS =
      List.of(
          key("CASE_BLIND_TEXT", "'a'", "'B'", "'a-c'", "'ab'", "'é'", "'it''s'"),
          key("nvarchar(9)", "N'a'", "N'B'", "N'名'"),
          key(
              "uniqueidentifier",
              guid("ffffffff-0000-0000-0000-000000000001"),
              guid("00000001-0000-0000-0000-000000000002"),
              guid("01000000-0000-0000-0000-000000000002"),
              guid("00000000-0000-0000-8000-000000000002"),
              guid("00000000-0000-0000-0000-800000000000")),
          key(
              "datetime",
              datetime("2026-01-01T00:00:00"),
              datetime("2026-01-01T00:00:00.003"),
              datetime("2026-01-01T00:00:00.007"),
              datetime("9999-12-31T23:59:59.997")),
          key("smalldatetime", "'2026-01-01T00:00:00'", "'2079-06-06T23:59:00'"),
          key(
              "datetime2(7)",
              "'2026-01-01 00:00:00'",
              "'2026-01-01 00:00:00.0000001'",
              "'2026-01-01 00:00:00.0000009'"),
          key(
              "datetimeoffset(7)",
              "'2026-01-01 09:00:00.0000001+09:00'",
              "'2026-01-01 00:00:00.0000002+00:00'"),
          key("time(7)", "'00:00:00.0000001'", "'00:00:00.0000002'"),
          key("time(3)", "'00:00:00'", "'23:59:59.999'"),
          key("bit", "0", "1"),
          key("bigint", "-9223372036854775808", "0", "9223372036854775807"),
          key("decimal(30,10)", "-1", "10000000000000000000", "10000000000000000000.0000000001"),
          key("real", "0.1", "0.3", "-1.5"),
          key("float", "0.3", "0.30000000000000004", "1E-300"),
          key("hierarchyid", "'/1/'", "'/2/'", "'/10/'"),
          key("varbinary(4)", "0x01", "0x0101", "0x7f", "0xff"));

  private Samples() {}

  static String datetime(String text) {
    return "CAST('" + text + "' AS datetime)";
  }

  private static String guid(String text) {
    return "CAST('" + text + "' AS uniqueidentifier)";
  }
}
