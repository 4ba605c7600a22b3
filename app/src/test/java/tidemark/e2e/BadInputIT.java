package tidemark.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Mistakes get one clear message, harm nothing, stop no other table and reveal no secret. */
class BadInputIT {
  private static final String STACK_TRACE = "\tat ";
  private static final String SECRET = "s3cr/t@p:ss#w?rd%41 &é";
  private static final Route EMBEDDED = new Route(Engine.SQLITE, Engine.DUCKDB);

  @TempDir Path folder;

  @Test
  void everyProblemOfAConfigurationComesAtOnceWithItsLine() throws Exception {
    Files.writeString(
        folder.resolve("tidemark.yaml"),
        """
        pipelines:
          shop:
            source: sqlite:shop.db
            destination: duckdb:copy.duckdb
            tables:
              orders:
                lookbak: 5m
                max_rows: plenty
                cursor: a
                cursor: b
                where: ${NOT_SET_ANYWHERE}
              customers: {mode: incrementing, write: replace}
          bare: {source: "mysql://reader@127.0.0.1:1", destination: "duckdb:copy.duckdb"}
        hash_key: hunter2
        """);

    Run run = new Launcher(folder).run("sync").exits(2);

    assertThat(run.stderr())
        .containsPattern("\\b7\\b.*lookbak.*\\n.*lookback")
        .containsPattern("\\b8\\b.*max_rows")
        .containsPattern("\\b10\\b.*cursor")
        .containsPattern("\\b11\\b.*NOT_SET_ANYWHERE")
        .containsPattern("\\b12\\b.*replace")
        .containsPattern("\\b13\\b.*names no database")
        .doesNotContain(STACK_TRACE, "hunter2");
    assertThat(run.stdout()).isEmpty();
    assertThat(folder.resolve("copy.duckdb")).doesNotExist();
  }

  @Test
  void anUnreachableServerStopsNoOtherPipeline() throws Exception {
    // Bound but not listening: the port is ours, and refuses connections.
    try (var project = new Project(EMBEDDED, folder);
        var closed = new Socket()) {
      closed.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      project.source.execute("CREATE TABLE fine (id int)", "INSERT INTO fine VALUES (1)");
      Files.writeString(
          project.folder.resolve("tidemark.yaml"),
          """
          pipelines:
            down: {source: "postgresql://reader:hunter2@127.0.0.1:%d/shop", destination: "duckdb:other.duckdb"}
            up: {source: "%s", destination: "%s"}
          """
              .formatted(closed.getLocalPort(), project.source.url(), project.destination.url()));

      Run run = project.run("sync").exits(1);

      assertThat(run.output())
          .contains("127.0.0.1:" + closed.getLocalPort())
          .doesNotContain(STACK_TRACE, "hunter2");
      project.ends.assertEqual("SELECT * FROM fine", "fine");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "POSTGRESQL"})
  void aPlainReaderGetsWhatItMaySee(Engine engine) throws Exception {
    try (var project = new Project(new Route(engine, Engine.DUCKDB), folder)) {
      var scratch = project.source.scratch();
      String user = scratch.name();
      String identified = engine.speaksMysql() ? " IDENTIFIED BY '" : " PASSWORD '";
      project.source.execute("CREATE USER " + user + identified + SECRET + "'");
      try {
        project.source.execute(
            "CREATE TABLE granted (id int PRIMARY KEY, updated_at $datetime)",
            "CREATE TABLE withheld (id int PRIMARY KEY)",
            "INSERT INTO granted VALUES (1, $now)",
            "GRANT SELECT ON granted TO " + user);
        project.sourceUrl = scratch.url(user, "${file:password}");
        project.configure(Map.of("granted", "", "withheld", "", "grunted", ""));
        Files.writeString(project.folder.resolve("password"), SECRET + "\n");

        Run run = project.run(Story.SYNC).exits(1);

        project.ends.assertEqual("SELECT * FROM granted", "granted");
        assertThat(run.table("withheld").path("error").toString()).containsIgnoringCase("grant");
        assertThat(run.table("grunted").path("error").toString()).contains("grunted");
        assertThat(run.output()).doesNotContain(STACK_TRACE, "s3cr");

        Files.writeString(project.folder.resolve("password"), "s3cret but wrong");
        assertThat(project.run("sync --debug").exits(1).output())
            .containsIgnoringCase("password")
            .doesNotContain("s3cr");
      } finally {
        project.source.execute("DROP TABLE IF EXISTS granted", "DROP USER " + user);
      }
    }
  }

  @TestFactory
  Stream<DynamicNode> tablesThatAreNotOursToWriteAreRefusedUntouched() {
    return Play.on(
        Route.from(Engine.SQLITE),
        folder,
        route ->
            List.of(
                Story.usual("bystander").sql("INSERT INTO $t VALUES (1, 'a', $now)").sync().equal(),
                Story.usual("theirs")
                    .sql("INSERT INTO $t VALUES (1, 'a', $now)")
                    .inDestination(
                        "CREATE TABLE $t (id int, v text)", "INSERT INTO $t VALUES (9, 'precious')")
                    .syncFails("theirs")
                    .holds("SELECT * FROM $t", "9|precious"),
                claimant("first_claimant"),
                claimant("second_claimant")));
  }

  private static Story claimant(String table) {
    return Story.usual(table)
        .options("as: contested")
        .syncFails("contested")
        .then(story -> assertThat(story.project.destination.columns("contested")).isEmpty());
  }

  @Test
  void aSecondPipelineCannotTakeATableOver() throws Exception {
    try (var project = new Project(EMBEDDED, folder);
        var rival = new Database(Engine.SQLITE, folder)) {
      project.source.execute("CREATE TABLE t (id int PRIMARY KEY)", "INSERT INTO t VALUES (1)");
      rival.execute("CREATE TABLE t (id int PRIMARY KEY)", "INSERT INTO t VALUES (2)");
      project.configure(Map.of("t", ""));
      project.run("sync").exits(0);
      Path file = project.folder.resolve("tidemark.yaml");
      Files.writeString(
          file,
          Files.readString(file)
              + "  rival: {source: \"%s\", destination: \"%s\"}\n"
                  .formatted(rival.url(), project.destination.url()));

      assertThat(project.run("sync --pipeline rival").exits(1).output()).contains("shop");

      project.ends.assertEqual("SELECT * FROM t", "t");
    }
  }
}
