package tidemark.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static tidemark.e2e.Engine.DUCKDB;
import static tidemark.e2e.Engine.POSTGRESQL;
import static tidemark.e2e.Engine.SQLITE;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.app.state.Baton;
import tidemark.app.state.PipelineState;

/** Starting a daemon is slow, so each test follows one through several events. */
class DaemonIT {
  private static final String LOADED = "rows_loaded_total";
  private static final String ERRORS = "errors_total";

  @TempDir Path folder;

  private static void createDated(Project project, String table, int rows) throws SQLException {
    project.source.execute(
        """
        CREATE TABLE %s AS SELECT id, 'ROW#' AS note, now() AS updated_at
        FROM generate_series(1, %d) AS id;
        ALTER TABLE %1$s ADD PRIMARY KEY (id)"""
            .formatted(table, rows));
  }

  /** Asks for the pipeline as a command does, and gives up. */
  private static void askBriefly(Project project) throws IOException {
    try (Stream<Path> files = Files.walk(project.folder.resolve(".tidemark"), 2)) {
      Path baton =
          files
              .filter(file -> file.getParent().getFileName().toString().startsWith("locks"))
              .findFirst()
              .orElseThrow();
      new PipelineState(null, null, baton)
          .borrowBatons(false, Duration.ofMillis(300), () -> {})
          .forEach(Baton::close);
    }
  }

  /** As the server has it: each session's latest statement, and how many there have been. */
  private static List<String> traffic(Project project) throws SQLException {
    return project.destination.rows(
        """
        WITH open AS (
          SELECT pid, state_change FROM pg_stat_activity
          WHERE datname = current_database() AND backend_type = 'client backend')
        SELECT pid || ' ' || state_change FROM open WHERE pid <> pg_backend_pid()
        UNION ALL
        SELECT sessions::text FROM pg_stat_database
        WHERE datname = current_database()
        ORDER BY 1""");
  }

  @Test
  void itFollowsItsSourceAndItsConfigurationAndLeavesTheDestinationAloneWhileIdle()
      throws Exception {
    try (Project project = new Project(new Route(POSTGRESQL, POSTGRESQL), folder)) {
      createDated(project, "orders", 3);
      project.source.execute(
          "CREATE TABLE prices (id int PRIMARY KEY, price int); INSERT INTO prices VALUES (1, 5)");
      String settings =
          """
          every: 1s
          defaults: {lookback: 1s, reconcile_every: never}
          tables: {"*": {}, late: {}}
          """;
      project.configure(settings);
      try (Daemon daemon = Daemon.of(project)) {
        for (String name : List.of("rows_read_total", LOADED, "deletes_held")) {
          assertThat(daemon.metric(name, "late")).as(name).isZero();
        }
        assertThat(daemon.metric("last_success_timestamp_seconds", "late")).isZero();
        assertThat(daemon.get("/healthz").statusCode()).isEqualTo(200);
        assertThat(daemon.get("/nothing").statusCode()).isEqualTo(404);

        // One table fails, and recovers alone. A glob finds another.
        daemon.awaitMetric(LOADED, "orders", 3);
        daemon.awaitMetric(LOADED, "prices", 1);
        daemon.awaitMetric(ERRORS, "late", 1);
        daemon.awaitMetric("failing", "late", 1);
        daemon.await("it to be ready", () -> daemon.get("/readyz").statusCode() == 200);
        createDated(project, "late", 2);
        createDated(project, "fresh", 4);
        project.source.execute(
            "INSERT INTO orders VALUES (4, 'new', now()); UPDATE prices SET price = 6");
        daemon.awaitLog("shop.late: working again");
        assertThat(daemon.metric("failing", "late")).isZero();
        daemon.awaitMetric(LOADED, "fresh", 4);
        daemon.awaitMetric(LOADED, "orders", 4);
        daemon.awaitMetric(LOADED, "prices", 2);

        Daemon.keepClearOfMidnight();
        traffic(project); // The server counts a session, this one too, a moment after it began.
        daemon.awaitPolls("orders", 2);
        traffic(project);
        List<String> traffic = traffic(project);
        String log = daemon.log();
        daemon.awaitPolls("orders", 2);
        assertThat(traffic(project)).hasSizeGreaterThan(1).isEqualTo(traffic);
        assertThat(daemon.log()).isEqualTo(log);

        // It is not told of this drop, and finds out before it writes.
        project.destination.execute("DROP TABLE fresh");
        project.source.execute("INSERT INTO fresh VALUES (5, 'new', now())");
        daemon.awaitMetric(LOADED, "fresh", 9);
        assertThat(daemon.metric(ERRORS, "fresh")).isZero();

        project.configure(settings + "evry: 5s");
        daemon.awaitLog("the earlier configuration keeps running");
        daemon.await(
            "the metrics to show that",
            () -> daemon.get("/metrics").body().contains("config_last_reload_successful 0.0"));
        project.source.execute("DELETE FROM orders WHERE id = 1; DELETE FROM prices");
        daemon.awaitMetric("rows_deleted_total", "prices", 1);

        project.configure(
            settings.replace("never", "1s").replace("late: {}", "late: {enabled: false}"));
        daemon.awaitMetric("rows_deleted_total", "orders", 1);
        daemon.await("a series to go", () -> Double.isNaN(daemon.metric(LOADED, "late")));
        assertThat(daemon.metric(LOADED, "orders")).isEqualTo(4);
        assertThat(daemon.stop()).endsWith("Stopped.\n");
      }
      for (String table : List.of("orders", "prices", "late", "fresh")) {
        project.ends.assertEqual("SELECT * FROM " + table, table);
      }
    }
  }

  @Test
  void aStalledLoadStarvesNobodyAndDoesNotOutlastASignal() throws Exception {
    try (Project project = new Project(new Route(POSTGRESQL, POSTGRESQL), folder);
        Relay relay = new Relay(project)) {
      createDated(project, "small", 0);
      project.source.execute("CREATE TABLE rates AS SELECT 1 AS rate");
      project.sourceUrl += (project.sourceUrl.contains("?") ? "&" : "?") + "max_connections=2";
      project.configure(
          """
          defaults: {every: 1s, lookback: 1s, reconcile_every: never}
          tables: {"*": {}, rates: {every: 6h}}
          """);
      relay.restart(1_000);
      String status = "SELECT checkpoint FROM _tm_checkpoints WHERE table_name = 'small'";
      try (Daemon daemon = Daemon.of(project)) {
        daemon.awaitMetric(LOADED, "rates", 1);
        daemon.awaitMetric("first_load_progress_ratio", "small", 1);
        createDated(project, "big", 50_000);
        daemon.await("the load to stall", relay::stalled);

        // A command that stops waiting for that load does not leave the other tables waiting.
        daemon.await(
            "the daemon to go on",
            () -> {
              askBriefly(project);
              return daemon.log().contains("the command waits no longer");
            });
        // A change to one table neither waits for another's load nor ends it.
        ApiClient api = new ApiClient(daemon, project.login());
        api.act(
            "PUT /pipelines/shop/objects/small/query-mode",
            "{'config': {'mode': 'timestamp+incrementing', 'timestamp_column_name': 'updated_at'}}");
        project.source.execute("INSERT INTO small VALUES (1, 'through', now())");
        daemon.awaitMetric(LOADED, "small", 1);
        assertThat(api.get("/pipelines/shop/objects/big").required("state").asText())
            .isEqualTo("LOADING");
        List<String> saved = project.destination.rows(status);
        daemon.awaitPolls("small", 4);
        assertThat(daemon.metric("first_load_progress_ratio", "big")).isLessThan(1);
        assertThat(project.destination.rows(status)).isEqualTo(saved);

        daemon.stop();
        assertThat(project.destination.rows(status)).as("idle progress").isNotEqualTo(saved);
      }

      relay.restart(Long.MAX_VALUE);
      project.deleteStateFolder();
      try (Daemon daemon = Daemon.of(project)) {
        daemon.awaitMetric(LOADED, "big", 50_000);
        daemon.await(
            "a look at rates", () -> daemon.metric("first_load_progress_ratio", "rates") == 1);
        assertThat(daemon.metric("rows_read_total", "rates")).as("a full load not due").isZero();
      }
      project.ends.assertEqual("SELECT * FROM big", "big");
    }
  }

  @Test
  void commandsWorkOnTheBusyDemosDuckDbFile() throws Exception {
    try (Daemon daemon = new Daemon(folder, "demo", "--serve")) {
      Launcher user = new Launcher(daemon.folder.resolve("tidemark-demo"));
      daemon.awaitMetric(LOADED, "orders", 1);

      Run status = user.run("status", "--json").exits(0);
      assertThat(status.table("orders").required("state").asText()).isEqualTo("loaded");
      assertThat(status.stderr()).doesNotContain("Another process");
      user.run("verify", "--table", "products").exits(0);
      user.run("reset", "--table", "customers", "--yes").exits(0);

      daemon.awaitLog("shop.customers: Reloaded. It was reset.");
      Run second = user.run("run", "--listen", URI.create(daemon.url).getAuthority()).exits(1);
      assertThat(second.stderr()).contains("Cannot listen on", "--listen");
      assertThat(daemon.stop()).doesNotContain("error:");
    }
  }

  @Test
  void itOutlivesAMissingSourceAndTakesUpARotatedSecret() throws Exception {
    try (Project project = new Project(new Route(SQLITE, DUCKDB), folder)) {
      project.source.execute("CREATE TABLE t (id int PRIMARY KEY)", "INSERT INTO t VALUES (1)");
      Path secret = Files.writeString(project.folder.resolve("url"), "sqlite:absent.db");
      String right = project.sourceUrl;
      project.sourceUrl = "${file:url}";
      project.configure("tables: [t]\nquiet_hours: 00:00-24:00");
      try (Daemon daemon = Daemon.of(project)) {
        daemon.awaitMetric(ERRORS, "*", 1);
        assertThat(daemon.get("/healthz").statusCode()).isEqualTo(200);
        assertThat(daemon.get("/readyz").statusCode()).isEqualTo(503);
        assertThat(daemon.metric("checkpoint_age_seconds", "t")).isNotNegative();

        Files.writeString(secret, right);
        daemon.awaitLog("shop.t: its first load waits until the quiet hours end");
        assertThat(daemon.metric("rows_read_total", "t")).isZero();

        project.configure("tables: [t]");
        daemon.awaitMetric(LOADED, "t", 1);
        assertThat(daemon.get("/readyz").statusCode()).isEqualTo(200);
      }
    }
  }
}
