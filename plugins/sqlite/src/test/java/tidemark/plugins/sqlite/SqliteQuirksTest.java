package tidemark.plugins.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.failure.Failure.Kind;
import tidemark.ports.filter.Filter;
import tidemark.ports.source.Relation;
import tidemark.ports.source.Selection;
import tidemark.ports.source.Snapshot;
import tidemark.ports.source.Snapshot.Extent;
import tidemark.ports.source.Source;
import tidemark.ports.type.Type;
import tidemark.testkit.source.SourceCase;
import tidemark.testkit.source.SourceFixture;

/** What follows from a database that is a file, and whose columns hold anything. */
class SqliteQuirksTest extends SourceCase {
  @Override
  protected SourceFixture newFixture() throws IOException, SQLException {
    return new SqliteFixture();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCursorWorksInEverySpelling(boolean indexed) throws SQLException {
    List<String> spellings =
        List.of(
            "'2026-01-31 23:45:00'",
            "'2026-01-31T23:45:00.000Z'",
            "'2026-01-31 23:45'",
            "'2026-02-01T08:45:00+09:00'",
            "'2026-01-31 15:45:00.000000-08'",
            "1769903100",
            "1769903100000",
            "1769903100000000",
            "1769903100000000000",
            "julianday('2026-01-31 23:45:00')");
    String table = create("t DATETIME", rows(spellings.size(), spellings::get) + ", ('never')");
    if (indexed) {
      execute(source.indexStatement(describe(table), "t"));
    }
    Selection rows = all(table);
    String time = "2026-01-31 23:45:00";
    assertThat(read(rows.where(range("t", time, time + ".000001"))))
        .hasSameSizeAs(spellings)
        .containsOnly(time);
    assertThat(read(rows.where(range("t", time, null)))).hasSameSizeAs(spellings);
    assertThat(read(rows.where(range("t", null, time + ".000001")))).hasSameSizeAs(spellings);
    assertThat(read(rows.where(range("t", null, time)))).isEmpty();
    assertThat(read(rows.where(new Filter.Nulls(List.of("t"))))).containsExactly("!never");

    execute("INSERT INTO " + table + " VALUES (1769903100.5), ('2026-01-31T01:00')");
    try (Snapshot snapshot = source.snapshot()) {
      assertThat(snapshot.extent(rows, "t"))
          .contains(new Extent("2026-01-31 01:00:00", time + ".5"));
    }
  }

  @Test
  void aCursorUsesItsIndex() throws SQLException {
    String table = create("v TEXT, t DATETIME", "");
    execute(source.indexStatement(describe(table), "t"));
    String sql = source.sql(all(table).where(range("t", "2026-01-01", null)));
    try (Connection connection = new SqliteFile(fixture.endpoint()).dataSource().getConnection();
        Statement statement = connection.createStatement();
        var plan = statement.executeQuery("EXPLAIN QUERY PLAN " + sql)) {
      plan.next();
      assertThat(plan.getString("detail")).isEqualTo("MULTI-INDEX OR");
    }
  }

  @Test
  void aKeyMustTellRowsApart() throws SQLException {
    assertThat(describe(create("id INTEGER PRIMARY KEY", "(NULL)")).column("id").nullable())
        .isFalse();
    assertThat(describe(create("id TEXT PRIMARY KEY", "('a')")).key()).containsExactly("id");
    assertThat(describe(create("id TEXT PRIMARY KEY", "(NULL), (NULL)")).key()).isEmpty();
    assertThat(describe(create("id INT PRIMARY KEY", "('a'), ('b')")).key()).isEmpty();
  }

  @Test
  void keysThatWouldArriveAsOneAreNoKey() throws SQLException {
    assertThat(describe(create("id PRIMARY KEY", "(1), ('2')")).key()).containsExactly("id");
    assertThat(describe(create("id PRIMARY KEY", "(1), ('1')")).key()).isEmpty();
    assertThat(describe(create("id BLOB PRIMARY KEY", "('1'), (x'31')")).key()).isEmpty();
    String readings = "n INT, t DATETIME, PRIMARY KEY (n, t)";
    assertThat(describe(create(readings, "(1, '2026-01-31 10:00'), (2, '2026-01-31T10:00')")).key())
        .containsExactly("n", "t");
    assertThat(describe(create(readings, "(1, '2026-01-31 10:00'), (1, '2026-01-31T10:00')")).key())
        .isEmpty();
  }

  @Test
  void aTimeThatIsCutIsNoKeyButLiesInItsRange() throws SQLException {
    String table = create("t DATETIME NOT NULL PRIMARY KEY", "('2026-01-31 10:00:00.0000019')");
    assertThat(describe(table).key()).isEmpty();
    assertThat(
            read(
                all(table)
                    .where(range("t", "2026-01-31 10:00:00.000001", "2026-01-31 10:00:00.000002"))))
        .hasSize(1);
    assertThat(read(query("SELECT t || '' AS t FROM " + table)))
        .containsExactly("2026-01-31 10:00:00.0000019");
  }

  @Test
  void aColumnWithoutATypeIsText() throws SQLException {
    Selection rows = all(create("v, twice AS (v * 2)", "(1), (2.5)"));
    assertThat(read(rows)).containsExactly("1|2", "2.5|5");
    assertThat(rows.table().column("v").type()).isEqualTo(Type.TEXT);
  }

  @Test
  void anUnboundMarkerIsRefused() {
    failure(Kind.REFUSED, () -> query("SELECT :since"));
    assertThat(read(query("SELECT 1 AS [it's ?], ':x' AS b"))).containsExactly("1|:x");
  }

  @Test
  void aMissingFileIsNotCreated(@TempDir Path folder) throws IOException {
    try (Source missing = at(folder.resolve("typo.db"))) {
      failure(Kind.UNREACHABLE, missing::tables);
    }
    assertThat(folder).isEmptyDirectory();
    try (Source text = at(Files.writeString(folder.resolve("a.csv"), "id,name\n".repeat(99)))) {
      assertThat(failure(Kind.UNREACHABLE, text::tables)).hasMessageContaining("not a database");
    }
  }

  @Test
  void aReplacedFileIsOpenedAgain(@TempDir Path folder) throws Exception {
    for (String name : List.of("old", "restored")) {
      try (Connection connection =
              DriverManager.getConnection("jdbc:sqlite:" + folder.resolve(name));
          Statement statement = connection.createStatement()) {
        statement.executeUpdate(
            "PRAGMA encoding = 'UTF-16'; CREATE TABLE "
                + name
                + " AS SELECT CAST('é' AS TEXT) AS v");
      }
    }
    try (Source file = at(folder.resolve("old"))) {
      assertThat(file.tables()).containsExactly("old");
      Files.move(
          folder.resolve("restored"), folder.resolve("old"), StandardCopyOption.REPLACE_EXISTING);
      // The pool checks a connection only after half a second of rest.
      Thread.sleep(600);
      try (Snapshot snapshot = file.snapshot()) {
        assertThat(read(snapshot, all(file.describe(new Relation.Table("restored")))))
            .containsExactly("é");
      }
    }
  }

  private Source at(Path file) {
    return fixture
        .connector()
        .open(new Endpoint("sqlite", "", 0, file.toString(), null, null, Map.of()));
  }
}
