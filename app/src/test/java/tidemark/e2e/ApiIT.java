package tidemark.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Starting a daemon is slow, so one is taken through all of the API. */
class ApiIT extends ServedShop {

  private static final String LOADED = "rows_loaded_total";
  private static final String POLLS = "poll_duration_seconds_count";
  private static final List<String> ODD_NAMES = List.of("a/b 100% +;?\\", "Größe 表");

  @Test
  void aScriptDrivesTheDaemonAndTheCommandsFollowIt() throws Exception {

    guards();
    lists();
    refusedModes();
    modes();
    positions();
    holds();
    idlePolls();
    commands();
    endlessLoad();
    damagedStore();
    assertThat(daemon.log()).doesNotContain("error:");
    mendedTable();
    aLaterExclusionOutweighsTheMode();
    String login = project.login();
    assertThat(daemon.stop()).doesNotContain(login.substring(login.indexOf(':') + 1));
    project.ends.assertEqual("SELECT * FROM orders", "orders");
  }

  private Path state() {
    return project.folder.resolve(".tidemark");
  }

  @Override
  String prepare() throws Exception {
    project.source.execute(
        """
        CREATE TABLE orders AS
        SELECT id, id / 2 AS pair, 'note' AS note, timestamptz '2026-03-01 00:00Z' + id * interval '1 day' AS updated_at
        FROM generate_series(1, 4) AS id;
        ALTER TABLE orders ADD PRIMARY KEY (id);
        CREATE TABLE keyless AS SELECT * FROM orders""");
    for (String name : ODD_NAMES) {
      project.source.execute("CREATE TABLE " + Database.quote(name) + " (id int PRIMARY KEY)");
    }
    return """
        defaults: {lookback: 1s, reconcile_every: never}
        tables: {"*": {}, orders: {cursor: updated_at},
          "..": {query: "SELECT 1 AS one, 2 AS two, 3 AS ssn", as: dots, key: one, cursor: one, start: 1, exclude: ssn}}
        """;
  }

  private void guards() throws Exception {
    api.refused(401, "GET /pipelines", "", "Authorization", "Basic azpz");
    api.refused(403, "POST " + ORDERS + "/pause", "", "Origin", "http://127.0.0.1:1");
    api.refused(413, "PUT " + SHOP + "/status", " ".repeat(65_537));
    api.refused(400, "PUT " + SHOP + "/status", "[".repeat(9_999));
    api.refused(404, "GET /pipelines/1", "");
    api.refused(405, "GET " + ORDERS + "/pause", "");
    api.refused(400, "GET " + SHOP + "/position", "");
    api.refused(400, "GET " + SHOP + "/objects?limit=0", "");
    assertThat(api.refused(404, "POST " + SHOP + "/objects/ordrs/pause", ""))
        .contains("Did you mean 'orders'");
    assertThat(api.answerBeforeBody("PUT", "/nothing"))
        .contains("HTTP/1.1 404 Not Found", "Connection: close");
    assertThat(api.answerBeforeBody("POST", ORDERS + "/resume"))
        .contains("HTTP/1.1 204 No Content", "Connection: close");
    assertThat(api.get(ORDERS).required("status").asText()).isEqualTo("ACTIVE");
  }

  private void lists() throws Exception {
    JsonNode pipeline = api.get("/pipelines").required(0);
    assertThat(api.get("/pipelines/" + pipeline.required("id")).required("name").asText())
        .isEqualTo("shop");
    assertThat(pipeline.toString()).contains("POSTGRES", "0 0 29 2 *").doesNotContain("@");

    List<String> names = new ArrayList<>();
    for (String after = ""; after != null; ) {
      JsonNode page = api.call(200, "GET " + SHOP + "/objects?limit=2&starting_after=" + after, "");
      names.addAll(page.required("data").findValuesAsText("name"));
      after = page.at("/pagination/starting_after").textValue();
    }
    assertThat(names)
        .containsExactly("..", ODD_NAMES.get(1), ODD_NAMES.get(0), "keyless", "orders");
    for (String name : names) {
      String path = SHOP + "/objects/" + ApiClient.encoded(name);
      assertThat(api.get(path).required("name").asText()).isEqualTo(name);
      assertThat(api.get(path + "/position")).hasSize(1);
    }
    assertThat(objects("search_text=ORD")).containsExactly("orders");
    assertThat(api.get(ORDERS + "/stats").findValuesAsText("count"))
        .containsExactly("4", "4", "0", "0");
  }

  private List<String> objects(String query) throws Exception {
    return api.get(SHOP + "/objects?" + query).findValuesAsText("name");
  }

  private void refusedModes() throws Exception {
    JsonNode before = api.get(ORDERS + "/query-mode");
    Map<String, String> reasons =
        Map.of(
            "'change_tracking', 'historical_enabled': true", "does not track the changes",
            "'timestamp', 'timestamp_column_name': 'updated'", "Did you mean 'updated_at'",
            "'timestamp', 'timestamp_column_name': 'note'", "needs a date or timestamp",
            "'timestamp+incrementing', 'timestamp_column_name': 'updated_at', 'incrementing_column_name': 'x'",
                "has no column 'x'");
    for (Map.Entry<String, String> reason : reasons.entrySet()) {
      assertThat(api.refused(400, "PUT " + ORDERS + "/query-mode", mode(reason.getKey())))
          .contains(reason.getValue());
    }
    for (String fields :
        List.of(
            "'unique_incrementing', 'unique_column_name': 'pair'",
            "'timestamp+incrementing', 'timestamp_column_name': 'updated_at', 'incrementing_column_name': 'pair'")) {
      assertThat(api.refused(400, "PUT " + SHOP + "/objects/keyless/query-mode", mode(fields)))
          .contains("pair cannot be one: it repeats a value");
    }
    project.source.execute(
        "INSERT INTO keyless (id) SELECT least(n, 150000) FROM generate_series(5, 150001) AS n");
    assertThat(
            api.refused(
                400,
                "PUT " + SHOP + "/objects/keyless/query-mode",
                mode("'unique_incrementing', 'unique_column_name': 'id'")))
        .as("a repeat in the last row")
        .contains("id cannot be one: it repeats a value");
    project.source.execute("DELETE FROM keyless WHERE id >= 5");

    String withheld = "PUT " + SHOP + "/objects/%2E%2E/query-mode";
    String by = "'incrementing', 'incrementing_column_name': ";
    assertThat(api.refused(400, withheld, mode(by + "'SSN'")))
        .contains("leaves out the column ssn");
    assertThat(api.refused(400, withheld, mode(by + "'two'"))).contains("`start` chooses the rows");
    assertThat(api.get(ORDERS + "/query-mode")).isEqualTo(before);
    assertThat(before.at("/config/timestamp_column_name").asText()).isEqualTo("updated_at");
    assertThat(api.get(ORDERS + "/history").findValuesAsText("kind")).containsExactly("SYNC");
  }

  private static String mode(String fields) {
    return "{'config': {'mode': " + fields + "}}";
  }

  private void modes() throws Exception {
    double otherPolls = daemon.metric(POLLS, "keyless");
    String dots = SHOP + "/objects/%2E%2E/query-mode";
    api.act("PUT " + dots, api.get(dots).toString());
    for (String fields :
        List.of(
            "'full_load'",
            "'unique_incrementing', 'unique_column_name': 'id', 'stop_on_gap': false",
            "'timestamp', 'timestamp_column_name': 'updated_at', 'timestamp_delay_interval_ms': 10",
            // That column is not unique, and the table's own key must go on matching the rows.
            "'timestamp+incrementing', 'timestamp_column_name': 'updated_at', 'incrementing_column_name': 'pair', 'timestamp_delay_interval_ms': 0",
            "'incrementing', 'incrementing_column_name': 'id', 'stop_on_gap': true")) {
      double polls = daemon.metric(POLLS, "orders");
      api.act("PUT " + ORDERS + "/query-mode", mode(fields));
      assertThat(api.get(ORDERS + "/query-mode").required("config"))
          .isEqualTo(Run.JSON.readTree(mode(fields).replace('\'', '"')).get("config"));
      daemon.awaitMetric(POLLS, "orders", polls + 1);
      project.ends.assertEqual("SELECT * FROM orders", "orders");
    }
    assertThat(daemon.metric(POLLS, "keyless")).isEqualTo(otherPolls);

    String keyless = SHOP + "/objects/keyless";
    api.act(
        "PUT " + keyless + "/query-mode",
        mode(
            "'timestamp+incrementing', 'timestamp_column_name': 'UPDATED_AT', 'incrementing_column_name': 'id'"));
    daemon.awaitMetric(POLLS, "keyless", otherPolls + 1);
    assertThat(api.get(keyless + "/position").at("/0/keys/0").asText()).isEqualTo("id");
  }

  /** The tables are paused, so that each position stays where it was put. */
  private void positions() throws Exception {
    String keyless = SHOP + "/objects/keyless";
    api.act("POST " + keyless + "/pause", "");
    api.act("PUT " + keyless + "/position", "{'time': '1772323200000'}");
    assertThat(api.get(keyless + "/position").at("/0/offset").asLong())
        .isEqualTo(Instant.parse("2026-03-01T00:00:00Z").toEpochMilli());
    assertThat(api.refused(400, "PUT " + keyless + "/position", "{'year': 2999, 'month': 1}"))
        .contains("in the future");

    api.act("POST " + ORDERS + "/pause", "");
    project.source.execute("UPDATE orders SET note = 'unseen' WHERE id IN (1, 4)");
    assertThat(api.refused(400, "PUT " + ORDERS + "/position", "{'time': 1772323200000}"))
        .contains("key_values");
    api.act("PUT " + ORDERS + "/position", "{'key_values': {'id': 3.0}}");
    assertThat(api.get(ORDERS + "/position").at("/0/offset").asLong()).isEqualTo(3);
    api.act("POST " + ORDERS + "/resume", "");
    awaitUnseen("4");
    api.act("POST " + ORDERS + "/restart", "");
    awaitUnseen("1", "4");
  }

  private void awaitUnseen(String... ids) throws Exception {
    daemon.await(
        "the replay",
        () ->
            project
                .destination
                .rows("SELECT id FROM orders WHERE note = 'unseen' ORDER BY id")
                .equals(List.of(ids)));
  }

  private void holds() throws Exception {
    String keyless = SHOP + "/objects/keyless";
    api.act("POST " + keyless + "/skip", "");
    api.refused(409, "POST " + keyless + "/resume", "");
    assertThat(objects("statuses=SKIPPED,PAUSED"))
        .isEqualTo(objects("category=INACTIVE"))
        .containsExactly("keyless");
    assertThat(daemon.metric("poll_due_timestamp_seconds", "keyless")).isNaN();
    // It is due until the sync that brought those rows has ended.
    daemon.await(
        "the next poll to lie ahead",
        () ->
            daemon.metric("poll_due_timestamp_seconds", "orders")
                > Instant.now().getEpochSecond() + 1);

    api.act("PUT " + SHOP + "/status", "{'state': 'PAUSED'}");
    api.refused(409, "PUT " + SHOP + "/status", "{'state': 'PAUSED'}");
    api.refused(409, "POST " + SHOP + "/run-now", "");
    api.act("PUT " + SHOP + "/status", "{'state': 'ACTIVE'}");

    double loaded = daemon.metric(LOADED, "orders");
    project.source.execute(
        "INSERT INTO orders VALUES (5, 2, 'new', now()); INSERT INTO keyless VALUES (5, 2, 'new', now())");
    api.act("POST " + SHOP + "/run-now", "");
    daemon.awaitMetric(LOADED, "orders", loaded + 1);

    api.refused(404, "PUT " + SHOP + "/schedule", "{'frequency': 0}");
    api.act("POST " + SHOP + "/objects/%2E%2E/skip", "");
    api.act("PUT " + SHOP + "/schedule", "{'frequency': '1'}");
    assertThat(api.get(SHOP + "/schedule").at("/0/metadata/frequency").asInt()).isEqualTo(1);
    daemon.awaitPolls("orders", 2);
    assertThat(project.destination.count("keyless")).isEqualTo(4);
  }

  private void idlePolls() throws Exception {
    // Reading the history saves what was waiting.
    assertThat(api.get(ORDERS + "/history").findValuesAsText("message"))
        .contains("Paused.", "Reloaded. It was reset.");
    Map<Path, FileTime> before = stateFiles();
    daemon.awaitPolls("orders", 2);
    assertThat(stateFiles()).isEqualTo(before);
  }

  private Map<Path, FileTime> stateFiles() throws IOException {
    Map<Path, FileTime> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(state())) {
      for (Path file : all.toList()) {
        files.put(file, Files.getLastModifiedTime(file));
      }
    }
    return files;
  }

  private void commands() throws Exception {
    Instant polled =
        Instant.ofEpochMilli(api.get(ORDERS).required("last_run_ts").asLong())
            .truncatedTo(ChronoUnit.SECONDS);
    JsonNode status = project.run("status --json").exits(0).table("orders");
    assertThat(Instant.parse(status.required("last_success_at").asText()))
        .isAfterOrEqualTo(polled.minusSeconds(1));
    assertThat(status.required("overrides").toString())
        .contains("\"mode\":\"incrementing\"", "\"pipeline_every\":\"1s\"");
    assertThat(project.run("plan").exits(0).stdout())
        .contains(
            "It was set through the API.", "shop.keyless  status: skipped", "reset --overrides");

    Run sync = project.run("sync --json").exits(0);
    assertThat(sync.table("orders").required("mode").asText()).isEqualTo("incrementing");
    assertThat(sync.table("orders").required("notes")).isEmpty();
    assertThat(sync.tables().findValuesAsText("table")).doesNotContain("keyless");

    project.run("reset --overrides --table keyless --yes").exits(0);
    daemon.await("the skipped table to catch up", () -> project.destination.count("keyless") == 5);
    api.act("DELETE " + SHOP + "/schedule", "");
    assertThat(api.get(SHOP + "/schedule").at("/0/type").asText()).isEqualTo("CRON");
  }

  /** It is one transaction, so only a stop in the middle of its read can end it. */
  private void endlessLoad() throws Exception {
    String endless = SHOP + "/objects/endless";
    edit(
        "tables: {", "tables: {endless: {query: \"SELECT generate_series(1, 2000000000) AS n\"}, ");
    daemon.awaitMetric("rows_read_total", "endless", 1);
    String reader =
        "SELECT pid, xact_start FROM pg_stat_activity WHERE datname = current_database() AND query ~ '2000000000' AND state <> 'idle' AND pid <> pg_backend_pid()";
    List<String> before = project.source.rows(reader);

    edit("tables: {", "tables: {keyless: {where: id > 0}, ");
    daemon.awaitLog("shop.keyless: Reloaded. These changed: where.");
    assertThat(project.source.rows(reader))
        .as("after an edit of another table")
        .hasSize(1)
        .isEqualTo(before);

    api.act("POST " + endless + "/pause", "");
    daemon.await("the read to end", () -> project.source.rows(reader).isEmpty());
    assertThat(api.get(endless).required("failure_reason").isNull()).isTrue();
    assertThat(project.destination.count("pg_tables WHERE tablename = 'endless'")).isZero();
  }

  /** Its next poll is years away, and must not be waited for. */
  private void mendedTable() throws Exception {
    edit("where: id > 0", "where: id / 0 > 0");
    daemon.awaitMetric("failing", "keyless", 1);
    edit("where: id / 0 > 0", "where: id > 0");
    daemon.awaitLog("shop.keyless: working again");
  }

  private void aLaterExclusionOutweighsTheMode() throws Exception {
    api.act("POST " + ORDERS + "/pause", "");
    api.act(
        "PUT " + ORDERS + "/query-mode",
        mode("'incrementing', 'incrementing_column_name': 'pair'"));
    assertThat(api.get(ORDERS).required("mode").asText()).as("at once").isEqualTo("incrementing");
    api.act("POST " + ORDERS + "/resume", "");
    edit("orders: {", "orders: {exclude: pair, ");
    daemon.awaitLog("The file leaves out the column pair of orders");
    assertThat(api.get(ORDERS).required("position").isNull()).isTrue();
    edit("orders: {exclude: pair, ", "orders: {");
    daemon.awaitLog("shop.orders: working again");
  }

  private void edit(String from, String to) throws IOException {
    Path file = project.folder.resolve("tidemark.yaml");
    Files.writeString(file, Files.readString(file).replace(from, to));
  }

  private void damagedStore() throws Exception {
    Path store = state().resolve("store.db");
    api.get(SHOP + "/history");
    Files.move(
        Files.writeString(folder.resolve("junk"), "not a database".repeat(99)),
        store,
        StandardCopyOption.REPLACE_EXISTING);
    assertThat(api.refused(503, "POST " + ORDERS + "/pause", "")).contains("store.db");
    double loaded = daemon.metric(LOADED, "orders");
    project.source.execute("INSERT INTO orders VALUES (6, 3, 'new', now())");
    api.act("POST " + ORDERS + "/run-now", "");
    daemon.awaitMetric(LOADED, "orders", loaded + 1);
    assertThat(daemon.log()).contains("Replication goes on");
    for (String page : List.of("/", "/table?pipeline=shop&table=orders")) {
      assertThat(api.page(200, page, ""))
          .contains("The store cannot be read")
          .doesNotContain("Not verified yet", "No row moved", "None yet", "Nothing yet", "None in");
    }

    Files.delete(store);
    api.act("DELETE " + ORDERS + "/query-mode", "");
    assertThat(api.get(ORDERS + "/query-mode").at("/config/mode").asText())
        .isEqualTo("timestamp+incrementing");
    assertThat(objects("statuses=SKIPPED")).containsExactly("..");
  }
}
