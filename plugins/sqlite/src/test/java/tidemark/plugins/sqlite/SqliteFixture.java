package tidemark.plugins.sqlite;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.connector.SourceConnector;
import tidemark.testkit.source.Sample;
import tidemark.testkit.source.SourceFixture;

/** A file in WAL mode, so that tests can write while a snapshot is open. */
final class SqliteFixture implements SourceFixture {
  private final Path folder;

  SqliteFixture() throws IOException, SQLException {
    folder = Files.createTempDirectory("tidemark");
    connect().close();
  }

  private Path file() {
    return folder.resolve("a shop?#%41.db");
  }

  @Override
  public SourceConnector connector() {
    return new SqliteConnector();
  }

  @Override
  public Endpoint endpoint() {
    return new Endpoint("sqlite", "", 0, file().toString(), null, null, Map.of());
  }

  @Override
  public Connection connect() throws SQLException {
    return DriverManager.getConnection(
        "jdbc:sqlite:" + file().toUri() + "?journal_mode=WAL&synchronous=OFF");
  }

  @Override
  public String translate(String sql) {
    return sql.replace("CASE_BLIND_TEXT", "TEXT COLLATE NOCASE");
  }

  @Override
  public String typeTable() {
    return "SQLite types";
  }

  @Override
  public List<Sample> types() {
    return List.of(
        Sample.of("BOOLEAN", "boolean", "1 => true", "0 => false", "'true'", "7 => !7"),
        Sample.of(
            "INTEGER", "bigint", "-9223372036854775808", "1.5 => !1.5", "'abc' => !abc", "'' => !"),
        Sample.of("TINYINT", "bigint", "1000", "X'01' => !\\x01"),
        Sample.of("REAL", "double", "0.30000000000000004", "3 => 3.0", "9e999 => Infinity"),
        Sample.of("DOUBLE PRECISION", "double", "0.1"),
        Sample.of(
            "DECIMAL(10,2)",
            "decimal(10,2)",
            "19.99",
            "5 => 5.00",
            "0.1 + 0.2 => !0.30000000000000004"),
        Sample.of("NUMERIC", "numeric", "2.75", "9007199254740993", "2e23 => 2" + "0".repeat(23)),
        Sample.of(
            "TEXT",
            "text",
            "'😀'",
            "''",
            "'\uFFFD'",
            "CAST(X'ff' AS TEXT) => !\\xff",
            "X'00' => !\\x00"),
        Sample.of("VARCHAR(3)", "text", "'longer than three'", "'a' || char(0) || 'b' => a\0b"),
        Sample.of("POINT", "text", "'1,2'", "12", "1.5"),
        Sample.of("JSON", "json", "'{\"n\":12345678901234567890.10}'", "'null'", "5", "'{' => !{"),
        Sample.of("BLOB", "bytes", "X'00ff' => \\x00ff", "X'' => \\x", "'é' => \\xc3a9", "1 => !1"),
        Sample.of(
            "UUID",
            "uuid",
            "'123e4567-e89b-12d3-a456-426614174000'",
            "X'ffffffffffffffffffffffffffffffff' => ffffffff-ffff-ffff-ffff-ffffffffffff"),
        Sample.of(
            "DATE",
            "date",
            "'2026-01-31'",
            "86400 => 1970-01-02",
            "'2026-02-31' => !2026-02-31",
            "20260131 => !20260131"),
        Sample.of("TIME", "time", "'13:45:00.25'", "'25:00' => !25:00"),
        Sample.of("DATETIME", "timestamp(6)", "'2026-01-31 13:45:00.000001'", "'soon' => !soon"),
        Sample.of(
            "TIMESTAMP",
            "timestamp(6)",
            "'2026-01-31 13:45:00.123456789' => 2026-01-31 13:45:00.123456!2026-01-31 13:45:00.123456789",
            "1769867100123456789 => 2026-01-31 13:45:00.123456!1769867100123456789",
            "-100000000000000001 => 1966-10-31 14:13:19.999999!-100000000000000001",
            "'2026-01-31T13:45:00.1234560' => 2026-01-31 13:45:00.123456"),
        Sample.of(
            "TIMESTAMPTZ", "timestamptz(6)", "'2026-01-31T13:45+09:00' => 2026-01-31 04:45:00+00"));
  }

  @Override
  public List<Sample> keys() {
    return List.of(
        Sample.key("CASE_BLIND_TEXT", "'a'", "'B'", "'Z'", "'10'", "'9'", "''"),
        Sample.key("INTEGER", "-9223372036854775808", "0", "9223372036854775807"),
        Sample.key("REAL", "0.3", "0.30000000000000004", "1e300"),
        Sample.key("DECIMAL(10,2)", "0.1", "9", "19.99"),
        Sample.key("BLOB", "X''", "X'00'", "X'ff'"),
        Sample.key("BOOLEAN", "'false'", "1"),
        Sample.key(
            "UUID", "'F" + "0".repeat(31) + "'", "'a" + "0".repeat(31) + "'", "zeroblob(16)"),
        Sample.key("DATETIME", "'2026-01-01T01:00'", "'2026-01-01 02:00:00'", "1900000000", "0"));
  }

  @Override
  public void close() {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Collections.reverseOrder()).toList()) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
