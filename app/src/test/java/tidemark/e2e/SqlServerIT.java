package tidemark.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.testkit.sqlserver.SqlServerStandIn;

/** Change tracking and SQL Server's cursors, through the packaged plugin, as a plain reader. */
class SqlServerIT {
  private static final String CONFIGURATION =
      """
      pipelines:
        shop:
          source: sqlserver://reader:%s@127.0.0.1:%d/shop
          destination: %s
          defaults: {lookback: 0s}
          tables:
            orders: {mode: change_tracking}
            big: {query: "SELECT id, amount FROM orders WHERE amount > 100 ORDER BY id", key: [id], tracks: orders}
            recent: {query: SELECT * FROM orders, key: [id], tracks: orders, historical: false}
            stock: {}
            visits: {}
      """;

  @TempDir Path folder;
  private final SqlServerStandIn server = new SqlServerStandIn(null);
  private Database warehouse;
  private Launcher tidemark;

  @BeforeEach
  void start() throws Exception {
    warehouse = new Database(Engine.DUCKDB, folder);
    tidemark = new Launcher(folder);
    Files.writeString(
        folder.resolve("tidemark.yaml"),
        CONFIGURATION.formatted(SqlServerStandIn.PASSWORD, server.port(), warehouse.url()));
    server.execute(
        """
        CREATE TABLE orders (id int PRIMARY KEY, amount money);
        CREATE TABLE stock (id int PRIMARY KEY, units int, rv rowversion);
        CREATE TABLE visits (id uniqueidentifier PRIMARY KEY, updated_at datetime NOT NULL);
        INSERT INTO orders VALUES (1, 10), (2, 200), (3, 300), (4, 400);
        INSERT INTO stock (id, units) VALUES (1, 5), (2, 6)""");
    visit("ffffffff-0000-0000-0000-000000000001", ".003");
    visit("00000000-0000-0000-0000-000000000002", ".007");
  }

  @AfterEach
  void stop() throws SQLException {
    try (server) {
      warehouse.close();
    }
  }

  @Test
  void noChangeIsLostWhateverBefallsTheTracking() throws Exception {
    Matcher advice =
        Pattern.compile("does not track the changes of orders.*?Run: ([^\n]*)", Pattern.DOTALL)
            .matcher(run("check").exits(1).output());
    assertThat(advice.find()).isTrue();
    server.execute(advice.group(1));

    Run first = sync();
    assertThat(first.tables().findValuesAsText("mode"))
        .containsExactlyInAnyOrder(
            "change_tracking",
            "change_tracking",
            "change_tracking",
            "incrementing",
            "timestamp+incrementing");
    assertThat(live("id", "big")).containsExactly("2", "3", "4");
    assertThat(live("id", "recent")).isEmpty();

    server.execute(
        """
        INSERT INTO orders VALUES (5, 500.0001); UPDATE orders SET amount = 20 WHERE id = 2;
        DELETE FROM orders WHERE id = 3; UPDATE stock SET units = 0 WHERE id = 1""");
    visit("00000000-0000-0000-0000-000000000000", ".007");
    assertThat(sync().count("orders", "rows_read")).isLessThanOrEqualTo(5);
    assertThat(live("id, amount", "orders"))
        .containsExactly("1|10.0000", "2|20.0000", "4|400.0000", "5|500.0001");
    assertThat(live("id", "big")).containsExactly("4", "5");
    assertThat(live("id", "recent")).containsExactly("2", "5");
    assertThat(live("id, units", "stock")).containsExactly("1|0", "2|6");
    assertThat(live("id", "visits")).hasSize(3);

    server.execute("DELETE FROM orders WHERE id = 1");
    server.cleanUp();
    Run expired = sync();
    assertThat(live("id", "orders")).containsExactly("2", "4", "5");
    assertThat(expired.count("visits", "rows_read")).isZero();

    Runnable restore = server.backUp();
    server.execute("INSERT INTO orders VALUES (6, 600)");
    sync();
    restore.run();
    server.execute("INSERT INTO orders VALUES (7, 700)");
    sync();
    assertThat(live("id", "orders")).containsExactly("2", "4", "5", "7");

    server.execute("TRUNCATE TABLE orders; INSERT INTO orders VALUES (8, 800)");
    sync();
    assertThat(live("id", "orders")).containsExactly("8");
    assertThat(live("id", "big")).containsExactly("8");
    run("verify --table orders --table big --table stock --table visits").exits(0);
  }

  @Test
  void parentsWithinOneMicrosecondKeepTheirOwnLines() throws Exception {
    Files.writeString(
        folder.resolve("tidemark.yaml"),
        """
        hash_key: a key that is long enough for the test
        pipelines:
          shop:
            source: sqlserver://reader:%s@127.0.0.1:%d/shop
            destination: %s
            defaults: {lookback: 0s, parent: runs, parent_key: [run], parent_cursor: version}
            tables:
              steps: {}
              hashed: {query: SELECT * FROM steps, key: [id], hash: [run]}
        """
            .formatted(SqlServerStandIn.PASSWORD, server.port(), warehouse.url()));
    server.execute(
        """
        CREATE TABLE runs (began datetime2(7) PRIMARY KEY, version int);
        CREATE TABLE steps (id int PRIMARY KEY, run datetime2(7));
        INSERT INTO runs VALUES ('%1$s0', 1), ('%1$s1', 2), ('%1$s2', 3);
        INSERT INTO steps VALUES (1, '%1$s0'), (2, '%1$s1'), (3, '%1$s2'), (4, '%1$s2')"""
            .formatted("2026-01-31 13:45:00.123456"));
    sync();

    server.execute(
        """
        DELETE FROM steps WHERE id IN (1, 4);
        UPDATE runs SET version = version + 10 WHERE version <> 2""");
    sync();

    assertThat(live("id", "steps")).containsExactly("2", "3");
    assertThat(live("id", "hashed")).containsExactly("2", "3");
    run("verify").exits(0);
  }

  private void visit(String id, String fraction) {
    server.execute(
        "INSERT INTO visits VALUES (CAST('%s' AS uniqueidentifier), CAST('2026-01-01T00:00:00%s' AS datetime))"
            .formatted(id, fraction));
  }

  private List<String> live(String columns, String table) throws SQLException {
    return warehouse.rows(
        "SELECT %s FROM %s WHERE NOT _tm_deleted ORDER BY id".formatted(columns, table));
  }

  private Run sync() throws Exception {
    return run("sync --json").exits(0);
  }

  private Run run(String command) throws Exception {
    warehouse.release();
    return tidemark.run(command.split(" "));
  }
}
