package tidemark.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.app.tunnel.Line;

/** A daemon and three workers on a real Temporal server, through one story of faults. */
class FleetIT {
  private static final int MAX_CONNECTIONS = 4;
  private static final int BIG_ROWS = 300_000;

  /** It begins every key of the large table, and so every bound of its ranges. */
  private static final String MARK = "kept-private-";

  private static final List<String> SMALL =
      IntStream.rangeClosed(1, 50).mapToObj(n -> "t" + n).toList();

  @TempDir Path folder;
  private final List<FleetWorker> workers = new ArrayList<>();
  private final AtomicInteger destinationLogins = new AtomicInteger();
  private Project project;
  private Daemon daemon;
  private ApiClient api;

  @Test
  void aFleetKeepsEveryTableEqualThroughFaults() throws Exception {
    try (Temporal temporal = new Temporal(folder);
        Project opened = new Project(new Route(Engine.POSTGRESQL, Engine.POSTGRESQL), folder);
        Database store = new Database(Engine.POSTGRESQL, folder);
        Line destination = destinationLine(opened)) {
      project = opened;
      createTables();
      try {
        for (int i = 0; i < 3; i++) {
          workers.add(
              new FleetWorker(
                  project, source -> configuration(temporal, store, source, destination)));
        }
        Files.writeString(
            project.folder.resolve("tidemark.yaml"),
            configuration(temporal, store, project.source.url(), destination));
        try (Daemon started = Daemon.of(project)) {
          daemon = started;
          api = new ApiClient(daemon, "key:secret-of-the-api");
          threeShareAFirstLoadAndTwoAreLost();
          theFrozenOneWakesAndTemporalRestarts(temporal);
          idlePollsLeaveTheDestinationAlone();
          anOverrideReachesTheWorkers();
          aFailureIsShownEverywhereButInTemporal(temporal);
          aWorkerWithOtherSettingsIsNoticed();
          daemon.stop();
        }
        aCommandReconcilesOnTheFleet();
      } finally {
        for (FleetWorker worker : workers) {
          worker.close();
        }
      }
    }
  }

  private Line destinationLine(Project opened) throws Exception {
    return new Line(
        opened.destination.scratch().server().address().getPort(),
        client -> {
          destinationLogins.incrementAndGet();
          return client;
        });
  }

  private String configuration(Temporal temporal, Database store, String source, Line destination) {
    int port = project.destination.scratch().server().address().getPort();
    return """
        engine: temporal://127.0.0.1:%d/default
        store: %s
        api: {key: key, secret: secret-of-the-api}
        pipelines:
          shop:
            source: {url: "%s", max_connections: %d}
            destination: %s
            cron: 0 0 29 2 *
            defaults: {reconcile_every: never}
        """
        .formatted(
            temporal.port,
            store.url(),
            source,
            MAX_CONNECTIONS,
            project.destination.url().replace(":" + port + "/", ":" + destination.port() + "/"));
  }

  private void createTables() throws Exception {
    project.source.execute(
        "CREATE TABLE big (code text COLLATE \"C\", n int, updated_at timestamptz NOT NULL)",
        "INSERT INTO big SELECT '%s' || g, g, now() - g * interval '1 hour' FROM generate_series(1, %d) g"
            .formatted(MARK, BIG_ROWS),
        "ALTER TABLE big ADD PRIMARY KEY (code)",
        "CREATE INDEX ON big (updated_at)",
        "ANALYZE big");
    for (String table : SMALL) {
      project.source.execute(
          "CREATE TABLE %s (id int PRIMARY KEY, n int, updated_at timestamptz NOT NULL)"
              .formatted(table),
          "INSERT INTO %s SELECT g, g, now() FROM generate_series(1, 3) g".formatted(table));
    }
  }

  private void threeShareAFirstLoadAndTwoAreLost() throws Exception {
    daemon.await(
        "a range on each worker", () -> workers.stream().allMatch(worker -> worker.stalled));

    daemon.await("three workers in the metrics", () -> workersInMetrics("ready") == 3);
    assertThat(sourceConnections()).isBetween(3L, (long) MAX_CONNECTIONS);

    workers.get(0).signal("KILL");
    workers.get(1).signal("STOP");
    workers.forEach(worker -> worker.stalls = false);

    daemon.awaitMetric("rows_loaded_total", "big", BIG_ROWS);
    assertThat(workers.get(2).log())
        .contains(
            "taking over from " + workers.get(0).id(), "taking over from " + workers.get(1).id());
    daemon.awaitLog("shop.big: ok");
  }

  /** It wakes with the old rows of its range in hand, long after they have changed. */
  private void theFrozenOneWakesAndTemporalRestarts(Temporal temporal) throws Exception {
    project.source.execute("UPDATE big SET n = -n, updated_at = now() WHERE n % 1000 = 0");
    api.act("POST /pipelines/shop/objects/big/run-now", "");
    daemon.awaitMetric("rows_loaded_total", "big", BIG_ROWS + BIG_ROWS / 1000.0);
    long ended = workers.get(1).rangesEnded();
    workers.get(1).signal("CONT");
    daemon.await("the woken worker to give up", () -> workers.get(1).rangesEnded() > ended);

    for (String table : SMALL) {
      project.source.execute(
          "UPDATE %s SET n = 0, updated_at = now() WHERE id = 2".formatted(table));
    }
    long asked = System.currentTimeMillis();
    api.act("POST /pipelines/shop/run-now", "");
    temporal.killAndRestart();
    for (String table : SMALL) {
      daemon.await(table + " to be current", () -> isEqual(table, "id"));
    }
    // A job may outlast its commit, and one that the restart struck may not have begun.
    daemon.await(
        "every sync to end",
        () ->
            api.get("/pipelines/shop/objects?limit=99").findValues("last_run_ts").stream()
                .allMatch(time -> time.asLong() >= asked));
    daemon.await("two workers to have found it again", () -> workersInMetrics("ready") == 2);
    assertThat(isEqual("big", "code")).isTrue();
  }

  private void idlePollsLeaveTheDestinationAlone() throws Exception {
    Daemon.keepClearOfMidnight();
    poll("t1");
    daemon.await("every connection to the source to be closed", () -> sourceConnections() == 0);
    int logins = destinationLogins.get();
    poll("t1");
    poll("t1");
    assertThat(destinationLogins)
        .as("workers connect anew for each job that needs it")
        .hasValue(logins);
  }

  private void anOverrideReachesTheWorkers() throws Exception {
    project.source.execute("UPDATE t2 SET n = 7");
    api.act(
        "PUT /pipelines/shop/objects/t2/query-mode", "{'config': {'mode': 'advanced_full_load'}}");
    daemon.await("a change that only the new mode can see", () -> isEqual("t2", "id"));
  }

  private void aFailureIsShownEverywhereButInTemporal(Temporal temporal) throws Exception {
    project.destination.execute(
        "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RAISE '%', NEW.code; END$$",
        "CREATE TRIGGER refuse BEFORE INSERT ON big FOR EACH ROW EXECUTE FUNCTION refuse()");
    project.source.execute("INSERT INTO big VALUES ('%sin-an-error', 0, now())".formatted(MARK));
    api.act("POST /pipelines/shop/objects/big/run-now", "");
    daemon.awaitLog(MARK + "in-an-error");

    // From a worker's machine, which has nothing of the daemon's state folder.
    Run status = project.run("status --json --table big -c " + workers.get(2).file());
    assertThat(status.table("big").required("last_error").asText()).contains(MARK + "in-an-error");
    JsonNode listed = Run.JSON.readTree(status.stdout()).required("workers");
    assertThat(listed.findValuesAsText("state"))
        .containsExactlyInAnyOrder("silent", "ready", "ready");

    String password = project.source.url().replaceAll(".*://[^:]*:([^@]*)@.*", "$1");
    String stored = temporal.stored();
    assertThat(Stream.of("shop.big part 2", MARK, password).filter(stored::contains))
        .containsExactly("shop.big part 2");
    project.destination.execute("DROP TRIGGER refuse ON big");
  }

  private void aWorkerWithOtherSettingsIsNoticed() throws Exception {
    Path file = workers.get(1).file();
    String same = Files.readString(file);
    Files.writeString(file, same + "    tables: {'*': {exclude: [n]}}\n");
    daemon.awaitLog("The worker " + workers.get(1).id());
    assertThat(workersInMetrics("mismatched")).isEqualTo(1);
    Files.writeString(file, same);
  }

  private void aCommandReconcilesOnTheFleet() throws Exception {
    project.source.execute(
        "DELETE FROM big WHERE n IN (7, 99999)", "UPDATE big SET n = 0 WHERE n = 88888");
    Run run = project.run("sync --json --reconcile --table big").exits(0);
    assertThat(run.count("big", "rows_deleted")).isEqualTo(2);
    assertThat(isEqual("big", "code")).isTrue();
  }

  private void poll(String table) throws Exception {
    double before = daemon.metric("poll_duration_seconds_count", table);
    api.act("POST /pipelines/shop/objects/" + table + "/run-now", "");
    daemon.awaitMetric("poll_duration_seconds_count", table, before + 1);
  }

  private double workersInMetrics(String state) throws Exception {
    String series = "tidemark_workers{pipeline=\"shop\",state=\"" + state + "\"} ";
    return daemon
        .get("/metrics")
        .body()
        .lines()
        .filter(line -> line.startsWith(series))
        .mapToDouble(line -> Double.parseDouble(line.substring(series.length())))
        .sum();
  }

  private long sourceConnections() throws Exception {
    return project.source.count(
        "pg_stat_activity WHERE datname = current_database() AND application_name = 'tidemark source'");
  }

  /** Both ends are PostgreSQL, so each can sum up its rows in the same way. */
  private boolean isEqual(String table, String key) throws Exception {
    String sum =
        "SELECT count(*), sum(hashtextextended(ROW(%s, n, updated_at)::text, 0)) FROM %s"
            .formatted(key, table);
    return !project.destination.columns(table).isEmpty()
        && project
            .source
            .rows(sum)
            .equals(project.destination.rows(sum + " WHERE NOT _tm_deleted"));
  }
}
