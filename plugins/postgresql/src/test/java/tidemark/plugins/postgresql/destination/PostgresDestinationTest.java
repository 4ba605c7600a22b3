package tidemark.plugins.postgresql.destination;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import tidemark.adapters.destination.jdbc.JdbcSession;
import tidemark.ports.batch.Batch;
import tidemark.ports.batch.LongVector;
import tidemark.ports.connector.Endpoint;
import tidemark.ports.destination.Advance;
import tidemark.ports.destination.Applied;
import tidemark.ports.destination.Apply;
import tidemark.ports.destination.Destination;
import tidemark.ports.destination.Fence;
import tidemark.ports.destination.Layout;
import tidemark.ports.destination.Stage;
import tidemark.ports.failure.Failure;
import tidemark.ports.filter.Filter;
import tidemark.ports.type.Type;
import tidemark.testkit.destination.Replica;
import tidemark.testkit.destination.Rows;
import tidemark.testkit.destination.Topic;
import tidemark.testkit.server.SparePort;
import tidemark.testkit.server.TestServer;

/** What is particular to PostgreSQL. */
class PostgresDestinationTest extends Topic {
  private static final Layout LAYOUT = Rows.layout("*id int", "v text");
  private static PostgresSite server;

  PostgresDestinationTest() {
    super(server);
  }

  @BeforeAll
  static void createDatabase() throws SQLException {
    server = PostgresSite.create();
  }

  @AfterAll
  static void dropDatabase() throws SQLException {
    if (server != null) {
      server.close();
    }
  }

  @Test
  void loadsTheNearestTextAndKeepsTheOriginal() {
    Replica replica = create(LAYOUT);

    assertThat(replica.load(POLL, "1|a\0é")).isEqualTo(new Applied(1, 0, 1));
    assertThat(sql("SELECT v FROM t")).containsExactly("a\uFFFDé");
    assertThat(sql("SELECT original, encode(original_bytes, 'hex') FROM _tm_rejects"))
        .containsExactly("a\\u0000é|6100c3a9");
  }

  @Test
  void keepsAKeyApartFromTheStandInThatItCopies() {
    Replica replica = create(Rows.layout("*k text"));
    replica.load(POLL, "a\0");

    assertThat(replica.load(POLL, sql("SELECT k FROM t").get(0))).isEqualTo(new Applied(1, 0, 1));
  }

  @Test
  void holdsValuesUpToItsLimitsAndRejectsTheNext() {
    Replica replica = create(Rows.layout("n numeric", "d date", "ts timestamp", "j json"));
    String longest = "9".repeat(131_072) + "." + "9".repeat(16_383);
    String deepest = "[".repeat(1000) + "\"\\ud800\"" + "]".repeat(1000);

    assertThat(
            replica
                .load(INSERT, longest + "|-4713-11-24|-4713-11-24 00:00:00|" + deepest)
                .rejected())
        .isZero();
    assertThat(sql("SELECT n::text FROM t")).containsExactly(longest);
    assertThat(
            replica.load(
                INSERT,
                "0." + "9".repeat(16_384) + "|-4713-11-23|-4713-11-23 23:59:59|[" + deepest + "]"))
        .isEqualTo(new Applied(1, 0, 4));
  }

  @ParameterizedTest
  @CsvSource({"9999, 0", "10000, 1"})
  void indexesATableThatArrivesWholeAndAnalysesItUnlessItIsSmall(int rows, String analysed) {
    try (Stage stage = destination.table("t").stage(LAYOUT, new Apply.Create(), Instant.now())) {
      stage.add(
          Rows.batch(LAYOUT.loaded(), IntStream.range(0, rows).mapToObj(id -> id + "|a").toList()));
      stage.commit(new Advance(null, new Fence(1, 1), "{}"));
    }

    assertThat(sql("SELECT count(*) FROM pg_index WHERE indrelid = 't'::regclass"))
        .containsExactly("2");
    // Autovacuum's own runs are counted apart.
    assertThat(sql("SELECT pg_stat_get_analyze_count('t'::regclass)")).containsExactly(analysed);
  }

  @Test
  void mergesAFewRowsThroughAnIndexHoweverLongTheKeys() throws SQLException {
    Replica replica = create(Rows.layout("*k text", "*n numeric", "v int"));
    String longKey = new BigInteger(100_000, new Random(1)).toString(36);
    replica.load(
        INSERT,
        IntStream.range(0, 30_000).mapToObj(id -> "k" + id + "|1|0").toArray(String[]::new));
    replica.load(INSERT, longKey + "|1|0");
    replica.table().index(replica.layout());
    replica.table().index(replica.layout());
    assertThat(sql("SELECT count(*) FROM pg_index WHERE indrelid = 't'::regclass"))
        .containsExactly("2");

    assertThat(replica.load(POLL, longKey + "|1|1", "k7|1|1").loaded()).isEqualTo(2);
    destination.close();
    String scans =
        "SELECT idx_scan > 0 FROM pg_stat_user_indexes WHERE relid = 't'::regclass AND pg_get_indexdef(indexrelid) LIKE '%btree%'";
    // A session's counters are published a moment after it ends.
    for (int look = 0; look < 200 && !sql(scans).contains("true"); look++) {
      sql("SELECT pg_sleep(0.05)");
    }
    assertThat(sql(scans)).containsExactly("true");
  }

  @Test
  void movesItsIndexToANewKey() {
    Replica replica = create(LAYOUT);
    replica.table().index(LAYOUT);
    replica.reshape(Rows.layout("id int", "*v text"));

    assertThat(
            sql(
                "SELECT pg_get_indexdef(indexrelid, 1, true) FROM pg_index WHERE indrelid = 't'::regclass"))
        .containsExactly("_tm_loaded_at", "hashtextextended(v, 0::bigint)");
  }

  @Test
  void namesTheViewThatBlocksAWiderType() {
    Replica replica = create(LAYOUT);
    sql("CREATE VIEW report AS SELECT * FROM t");
    replica.reshape(Rows.layout("*id int", "v varchar(9)", "q int"));

    Failure blocked = failure(() -> replica.reshape(Rows.layout("*id bigint", "v text", "q int")));
    assertThat(blocked.kind()).isEqualTo(Failure.Kind.REFUSED);
    assertThat(blocked).hasMessageContaining("view " + schema + ".report");
    assertThat(replica.load(POLL, "1|a|1").loaded()).isEqualTo(1);
  }

  @Test
  void worksWithTheGrantsThatCheckNames() throws SQLException {
    String user = server.database().name() + "_loader";
    sql("CREATE USER " + user + " PASSWORD 'p'");
    sql("REVOKE TEMPORARY ON DATABASE " + server.database().name() + " FROM PUBLIC");
    sql("ALTER USER " + user + " SET default_transaction_isolation = serializable");
    create(LAYOUT);
    try (Destination loader =
        site.connector().open(server.endpoint(user, "p", Map.of("schema", schema)))) {
      assertThat(failure(() -> Replica.create(loader, "u", LAYOUT)).kind())
          .isEqualTo(Failure.Kind.DENIED);
      assertThat(loader.check())
          .hasSize(4)
          .allSatisfy(finding -> sql(finding.remedy().replace("Run: ", "")));
      assertThat(loader.check()).isEmpty();

      Replica replica = Replica.create(loader, "u", LAYOUT);
      sql("GRANT SELECT ON u TO PUBLIC");
      replica.table().index(LAYOUT);
      assertThat(replica.load(REBUILD, "1|\0")).isEqualTo(new Applied(1, 0, 1));
      assertThat(sql("SELECT has_table_privilege('public', 'u', 'SELECT')"))
          .containsExactly("true");
    } finally {
      sql("DROP OWNED BY " + user);
      TestServer.POSTGRESQL.administer("DROP USER " + user);
    }
  }

  @Test
  void usesTheDefaultSchema() {
    try (Destination plain = site.connector().open(site.endpoint(Map.of()))) {
      Replica.create(plain, "plain", LAYOUT).load(POLL, "1|a");
    }
    assertThat(sql("SELECT v FROM public.plain")).containsExactly("a");
  }

  @Test
  void saysWhyItCannotConnect() throws IOException {
    try (Destination wrong =
        site.connector()
            .open(server.endpoint(server.database().server().user(), "not-it", Map.of()))) {
      Failure failure = failure(wrong::ownTables);
      assertThat(failure.kind()).isEqualTo(Failure.Kind.UNREACHABLE);
      assertThat(failure.getMessage() + failure.remedy())
          .contains("password")
          .doesNotContain("not-it");
    }
    int closed = SparePort.take();
    try (Destination absent =
        site.connector()
            .open(new Endpoint("postgresql", "127.0.0.1", closed, "d", "u", "p", Map.of()))) {
      assertThat(absent.check()).singleElement().asString().contains("127.0.0.1:" + closed);
    }
  }

  @Test
  void holdsNoTransactionWhileStagingAndOutlivesACutConnection() {
    Replica replica = create(LAYOUT);
    String ours =
        " FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'tidemark'";
    Stage stage = replica.stage(INSERT, "1|a");
    assertThat(sql("SELECT DISTINCT state" + ours)).containsExactly("idle");
    sql("SELECT pg_terminate_backend(pid, 10000)" + ours);

    assertThat(failure(() -> replica.commit(stage)).kind()).isEqualTo(Failure.Kind.TRANSIENT);
    assertThat(sql("SELECT relname FROM pg_class WHERE relpersistence = 't'")).isEmpty();
    try (Destination again = open(Map.of())) {
      assertThat(again.table("t").count(LAYOUT, Filter.ALL)).isZero();
    }
  }

  @Test
  void asksTheServerToEndAFrozenTransaction() throws SQLException {
    try (Connection connection = new PostgresWarehouse(site.endpoint(Map.of())).connect()) {
      assertThat(
              new JdbcSession(connection)
                  .query("SHOW idle_in_transaction_session_timeout", row -> row.text(1)))
          .containsExactly("30s");
    }
  }

  @Test
  void endsALoadThatFrozeInItsCopyRatherThanWaitForIt() throws SQLException {
    Replica replica = create(LAYOUT);
    replica.load(INSERT, "1|a");
    try (Connection frozen = new PostgresWarehouse(site.endpoint(Map.of())).connect()) {
      CopyIn copy =
          frozen
              .unwrap(PGConnection.class)
              .getCopyAPI()
              .copyIn(SpooledRows.copyInto('"' + schema + "\".\"t\"") + "id) FROM STDIN");

      replica.table().index(LAYOUT);

      assertThatThrownBy(copy::endCopy).isInstanceOf(SQLException.class);
      frozen.abort(Runnable::run);
    }
  }

  @Test
  void refusesToAppendToAColumnThatWasRetypedByHand() {
    Replica replica = create(Rows.layout("*id bigint"));
    sql("ALTER TABLE t ALTER id TYPE double precision");

    assertThatThrownBy(() -> replica.load(INSERT, "1"))
        .hasMessageContaining("no longer has the type");
    assertThat(sql("SELECT count(*) FROM t")).containsExactly("0");
  }

  @Test
  void appendsWhatItsFileHasNoRoomForThroughAScratchTable() {
    Layout layout = Rows.layout("*id bigint");
    Replica replica = create(layout);
    try (Stage stage = replica.table().stage(layout, INSERT, Instant.now())) {
      for (int[] ids : new int[][] {{1, 10}, {11, 1_000_005}, {1_000_006, 1_000_010}}) {
        LongVector vector = new LongVector(Type.BIGINT, 16);
        IntStream.rangeClosed(ids[0], ids[1]).forEach(vector::add);
        stage.add(new Batch(List.of(vector)));
      }
      assertThat(replica.commit(stage).loaded()).isEqualTo(1_000_010);
    }
    assertThat(sql("SELECT sum(id), min(_tm_loaded_at) = max(_tm_loaded_at) FROM t"))
        .containsExactly(1_000_010L * 1_000_011 / 2 + "|true");
  }

  @Test
  void findsTheNewestRowsWhereverTheyLie() {
    Replica replica = create(LAYOUT);
    replica.load(
        INSERT,
        IntStream.range(0, 5000).mapToObj(id -> id + "|" + "x".repeat(700)).toArray(String[]::new));
    replica.table().index(LAYOUT);
    replica.load(POLL, "0|first page");

    assertThat(sql("SELECT ctid < '(1,0)', pg_relation_size('t') > 300 * 8192 FROM t WHERE id = 0"))
        .containsExactly("true|true");
    assertThat(replica.intact()).isTrue();
  }

  @Test
  void tellsAWholeRestoreFromThatOfOneTable(@TempDir Path folder) throws Exception {
    Replica replica = create(LAYOUT);
    replica.load(INSERT, "1|a");
    replica.table().index(LAYOUT);
    String whole = folder.resolve("whole.sql").toString();
    String alone = folder.resolve("alone.sql").toString();
    client("pg_dump", "--clean", "--table=" + schema + ".t", "--file=" + alone);
    replica.load(POLL, "1|b");
    client("pg_dump", "--clean", "--schema=" + schema, "--file=" + whole);

    client("psql", "--set=ON_ERROR_STOP=1", "--file=" + alone);
    assertThat(replica.intact()).isFalse();
    client("psql", "--set=ON_ERROR_STOP=1", "--file=" + whole);
    assertThat(replica.intact()).isTrue();
  }

  private static void client(String program, String... arguments) throws Exception {
    String psql = System.getenv("TIDEMARK_POSTGRESQL_CLIENT");
    assumeTrue(psql != null, "TIDEMARK_POSTGRESQL_CLIENT does not name psql");
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(psql).resolveSibling(program).toString(),
                "--dbname=" + server.database().url()));
    command.addAll(List.of(arguments));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }
}
