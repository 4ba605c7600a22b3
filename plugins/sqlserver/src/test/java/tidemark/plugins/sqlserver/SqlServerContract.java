package tidemark.plugins.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import tidemark.ports.source.Column;
import tidemark.ports.source.Relation;
import tidemark.ports.source.Selection;
import tidemark.ports.source.Snapshot;
import tidemark.ports.type.Type;
import tidemark.testkit.source.ChangeTrackingContract;
import tidemark.testkit.source.SourceCase;
import tidemark.testkit.source.SourceContract;
import tidemark.testkit.source.SourceFixture;

/** What must hold on the stand-in and on a real server alike. */
abstract class SqlServerContract extends SourceContract {
  /** A new database, with no setting changed. */
  abstract SqlServerFixture database() throws SQLException;

  @Override
  protected SqlServerFixture fixture() throws SQLException {
    return database().withSnapshots();
  }

  @Nested
  class Tracking extends ChangeTrackingContract {
    private SqlServerFixture database;

    @Override
    protected SourceFixture newFixture() throws SQLException {
      database = database();
      return database;
    }

    @Override
    protected void follow(String advice) throws SQLException {
      database.follow(advice);
    }

    @Override
    protected void stopTracking(String table) throws SQLException {
      execute("ALTER TABLE " + table + " DISABLE CHANGE_TRACKING");
    }

    @Override
    protected Connection inTransaction() throws SQLException {
      return database.inTransaction();
    }

    @Test
    void aKeyKeepsItsSeventhDigit() throws SQLException {
      String table =
          tracked("k datetime2(7) PRIMARY KEY", "('2026-01-01 00:00:00.0000001'), ('2026-01-01')");
      execute("DELETE FROM " + table + " WHERE k > '2026-01-01'");
      assertThat(read(all(describe(table).from(new Relation.Changes(table, 0)))))
          .containsExactly("2026-01-01 00:00:00.0000001");
    }
  }

  @Nested
  class Cursors extends SourceCase {
    @Override
    protected SourceFixture newFixture() throws SQLException {
      return fixture();
    }

    /** Whatever the floor, each row is on the side of it that its value as read says. */
    @Test
    void aDatetimeIsComparedAsItIsRead() throws SQLException {
      List<Integer> millis = List.of(0, 3, 7, 7, 10);
      Selection rows =
          all(
              create(
                  "v datetime",
                  rows(
                      5,
                      i -> Samples.datetime("2026-01-01T00:00:00.%03d".formatted(millis.get(i))))));
      for (int micros : IntStream.rangeClosed(0, 22).map(i -> 500 * i).toArray()) {
        String floor = "2026-01-01 00:00:00.%06d".formatted(micros);
        int below = (int) millis.stream().filter(value -> 1000 * value < micros).count();
        assertThat(read(rows.where(range("v", null, floor)))).as(floor).hasSize(below);
        assertThat(read(rows.where(range("v", floor, null)))).as(floor).hasSize(5 - below);
      }
      assertThat(read(rows.where(range("v", "1000-01-01", "9999-12-31 23:59:59.998")))).hasSize(5);
    }

    @Test
    void aSeventhDigitLiesWithinItsMicrosecond() throws SQLException {
      Selection rows = all(create("v datetime2(7)", "('2026-01-01 00:00:00.1234569')"));
      String seen = "2026-01-01 00:00:00.123456";
      try (Snapshot snapshot = source.snapshot()) {
        assertThat(snapshot.extent(rows, "v")).contains(new Snapshot.Extent(seen, seen));
      }
      assertThat(read(rows.where(range("v", seen, null)))).containsExactly(seen + "!" + seen + "9");
      assertThat(read(rows.where(range("v", "2026-01-01 00:00:00.123457", null)))).isEmpty();
    }

    @Test
    void boundsWithinOneMicrosecondStillAscend() throws SQLException {
      Selection rows =
          all(
              create(
                  "v datetime2(7), n INTEGER",
                  rows(9, i -> "'2026-01-01 00:00:00.000000" + i + "', " + -i)));
      try (Snapshot snapshot = source.snapshot()) {
        assertThat(snapshot.bounds(rows, List.of("v", "n"), 2))
            .containsExactly(List.of("2026-01-01 00:00:00", "-2"));
      }
    }

    @Test
    void aRowVersionIsAnIntegerThatEachChangeRaises() throws SQLException {
      String table = create("id INTEGER PRIMARY KEY, v INTEGER, rv rowversion", "");
      execute("INSERT INTO " + table + " (id, v) VALUES " + rows(300, i -> i + ", 0"));
      Selection rows = all(table);
      assertThat(rows.table().column("rv"))
          .isEqualTo(new Column("rv", Type.BIGINT, "rowversion", false, true));
      long highest;
      try (Snapshot snapshot = source.snapshot()) {
        highest = Long.parseLong(snapshot.extent(rows, "rv").orElseThrow().highest());
      }
      execute("UPDATE " + table + " SET v = 1 WHERE id = 7");
      assertThat(read(rows.where(range("rv", "" + (highest + 1), null))))
          .containsExactly("7|1|" + (highest + 1));
      assertThat(read(rows.where(range("rv", "-1", "9223372036854775808")))).hasSize(300);
    }

    @Test
    void aTextKeepsABackslashBeforeALineBreak() throws SQLException {
      Selection rows = all(create("v nvarchar(9)", "('a\\\\\n\nb'), ('ab')"));
      assertThat(read(rows.where(range("v", "a\\\nb", "a\\\nc")))).containsExactly("a\\\nb");
    }

    @Test
    void aQueryMayHaveBracketsAndAnOrder() throws SQLException {
      String table = create("[it]]'s] INTEGER", "(1), (2), (3)");
      String sorted = "SELECT [it]]'s] FROM " + table + " ORDER BY [it]]'s] DESC";
      assertThat(read(query(sorted))).hasSize(3);
      assertThat(read(query(sorted + " OFFSET 2 ROWS"))).containsExactly("1");
    }
  }
}
