package tidemark.plugins.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import tidemark.ports.batch.Batch;
import tidemark.ports.source.Probe;
import tidemark.ports.source.Relation;
import tidemark.ports.source.Selection;
import tidemark.ports.source.Snapshot;
import tidemark.ports.source.Source;
import tidemark.testkit.server.TestServer;
import tidemark.testkit.source.Certificates;
import tidemark.testkit.source.ServerContract;
import tidemark.testkit.source.SourceFixture;

/** The traps in finding open transactions, and the server settings that must not matter. */
abstract class MySqlServerCases extends ServerContract {
  @Override
  protected SourceFixture fixtureOnServer() throws SQLException {
    try (Connection connection = new MySqlFixture(server, "").connect();
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE DATABASE shop");
      statement.execute("CREATE TABLE shop.welcome (id INT)");
    }
    return new MySqlFixture(server, "shop");
  }

  /** On MySQL a new user is not in caching_sha2_password's cache. */
  @Override
  protected void createUser(String name) throws SQLException {
    execute(
        "CREATE USER " + name + " IDENTIFIED BY '" + PASSWORD + "'",
        "GRANT SELECT ON welcome TO " + name);
  }

  @Override
  protected boolean serveTls(Certificates files) throws SQLException {
    if (kind() == TestServer.MARIADB) {
      return false;
    }
    execute(
        "SET GLOBAL ssl_ca = '%s', GLOBAL ssl_cert = '%s', GLOBAL ssl_key = '%s'"
            .formatted(files.authority(), files.certificate(), files.key()),
        "ALTER INSTANCE RELOAD TLS");
    return true;
  }

  @Override
  protected void lockOut(String user) throws SQLException {
    execute(
        "ALTER USER " + user + " IDENTIFIED BY 'another'",
        "KILL " + connections("user = '" + user + "'").get(0));
  }

  @Test
  void aStatementThatWaitedForALockKeepsItsStart() throws Exception {
    String table = create("t TIMESTAMP(3) NULL", "");
    try (Source watcher = open(Map.of());
        Connection locker = fixture.connect();
        Connection writer = fixture.connect();
        Statement lock = locker.createStatement();
        Statement write = writer.createStatement()) {
      lock.execute("LOCK TABLES " + table + " WRITE");
      writer.setAutoCommit(false);
      var insert =
          new FutureTask<>(() -> write.execute("INSERT INTO " + table + " VALUES (NOW(3))"));
      new Thread(insert).start();
      while (connections("state LIKE '%metadata lock%'").isEmpty()) {
        Thread.sleep(10);
      }
      Instant stamped = Instant.now();
      Thread.sleep(1100);
      assertThat(watcher.probe().oldestOpen().orElseThrow()).isBefore(stamped);
      lock.execute("UNLOCK TABLES");
      insert.get();
      Thread.sleep(1000);
      assertThat(watcher.probe().oldestOpen().orElseThrow()).isBefore(stamped);
      writer.commit();
      Thread.sleep(1000);
      assertThat(watcher.probe().oldestOpen()).isEmpty();
    }
  }

  @Test
  void checkNamesATableWithColumnsThatTheUserCannotSee() throws SQLException {
    String table = create("id INT, salary INT", "(1, 2)");
    createUser("clerk");
    execute("GRANT SELECT (id) ON " + table + " TO clerk");
    try (Source clerk = open("clerk", PASSWORD, Map.of())) {
      assertThat(clerk.describe(new Relation.Table(table)).columns()).hasSize(1);
      assertThat(clerk.check())
          .singleElement()
          .asString()
          .contains("only some columns of `" + table + "`");
      execute(clerk.check().get(0).remedy().replaceFirst(".*run: ", ""));
      assertThat(clerk.check()).isEmpty();
    }
  }

  @Test
  void aStaleCacheIsNeverBelieved() throws Exception {
    String table = create("id INT", "");
    try (Source watcher = open(Map.of());
        Connection writer = fixture.connect();
        Statement statement = writer.createStatement()) {
      watcher.tables();
      Thread.sleep(150);
      statement.execute("SELECT * FROM information_schema.innodb_trx");
      writer.setAutoCommit(false);
      statement.execute("INSERT INTO " + table + " VALUES (1)");
      assertThat(watcher.probe().oldestOpen().orElseThrow()).isAfter(Instant.EPOCH);
    }
  }

  @Test
  void aPreparedTransactionStaysOpen() throws SQLException {
    String table = create("id INT", "");
    execute("XA START 'x'", "INSERT INTO " + table + " VALUES (1)", "XA END 'x'", "XA PREPARE 'x'");
    Probe probe = probe();
    execute("XA COMMIT 'x'");
    assertThat(probe.oldestOpen()).isPresent();
  }

  @Test
  void aStoppedReplicaHoldsTheHorizon() throws SQLException {
    createUser("guest");
    boolean mysql = kind() == TestServer.MYSQL;
    execute(
        "GRANT PROCESS ON *.* TO guest",
        "SET GLOBAL read_only = ON",
        mysql
            ? "CHANGE REPLICATION SOURCE TO SOURCE_HOST = '127.0.0.1'"
            : "CHANGE MASTER TO MASTER_HOST = '127.0.0.1'");
    try {
      follow(probe("guest").blindness().orElseThrow().remedy());
      assertThat(probe("guest").oldestOpen()).contains(Instant.EPOCH);
    } finally {
      execute("RESET REPLICA ALL", "SET GLOBAL read_only = OFF");
    }
  }

  @Test
  void theServersLimitsDoNotCutARead() throws Exception {
    String table =
        create(
            "id INT, a LONGTEXT, b LONGBLOB",
            "(1, REPEAT('a', 9000000), REPEAT('b', 9000000)), (2, a, b)");
    execute(
        "UPDATE " + table + " SET a = REPEAT('a', 9000000), b = CONCAT(REPEAT('b', 9000000), id)",
        "SET GLOBAL net_write_timeout = 1, GLOBAL sql_select_limit = 1, GLOBAL max_allowed_packet = 1048576");
    try (Source limited = open(Map.of());
        Snapshot snapshot = limited.snapshot()) {
      Selection rows = all(limited.describe(new Relation.Table(table))).select(List.of("a", "b"));
      List<Batch> batches = new ArrayList<>();
      snapshot.read(
          rows,
          batch -> {
            LockSupport.parkNanos(batches.isEmpty() ? 2_000_000_000 : 0);
            batches.add(batch);
          });
      assertThat(batches).hasSize(2).allMatch(batch -> batch.bytes() > 18_000_000);
      assertThat(snapshot.digests(rows, 1, List.of("id"), List.of(List.of("2"))))
          .doesNotHaveDuplicates();
    } finally {
      execute(
          "SET GLOBAL net_write_timeout = DEFAULT, GLOBAL sql_select_limit = DEFAULT, GLOBAL max_allowed_packet = DEFAULT");
    }
  }

  private List<Long> connections(String condition) throws SQLException {
    List<Long> ids = new ArrayList<>();
    try (Connection connection = fixture.connect();
        Statement statement = connection.createStatement();
        var rows =
            statement.executeQuery(
                "SELECT id FROM information_schema.processlist WHERE " + condition)) {
      while (rows.next()) {
        ids.add(rows.getLong(1));
      }
    }
    return ids;
  }
}
