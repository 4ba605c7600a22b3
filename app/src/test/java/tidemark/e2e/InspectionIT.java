package tidemark.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.sql.Connection;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The daemon's verify, plan and rejects, and what looking at them costs the destination. */
class InspectionIT extends ServedShop {
  private static final String SECRET = "s3cret-<tenant>-name";

  private static final String QUERY = "?pipeline=shop&table=orders";

  @Test
  void aTableIsInspectedWhileItsPollsGoOn() throws Exception {

    assertThat(api.page(200, "/", "")).contains("All 2 tables are current");
    pagesWakeNothingAndKeepSecrets();
    whatPollsDoMeanwhileIsNoDifference();
    realDifferencesAreFound();
    aFailedVerifyKeepsTheLastVerdict();
    aFailureShowsWhileItIsStillRetried();
    badRequests();
    assertThat(daemon.stop()).doesNotContain("error:");
  }

  /** Whoever holds lock 1 holds up the first reader of the oldest row, and no other. */
  @Override
  String prepare() throws Exception {
    Daemon.keepClearOfMidnight();
    project.source.execute(
        """
        CREATE TABLE stored (id int PRIMARY KEY, note text, updated_at timestamptz);
        INSERT INTO stored VALUES (1, 'old', now() - interval '9 days'), (2, 'old', now() - interval '8 days'),
          (3, 'new', now()), (4, 'new', now())""",
        """
        CREATE FUNCTION gated(id int, note text) RETURNS text STABLE LANGUAGE plpgsql AS $$
        BEGIN
          IF id = 1 AND pg_try_advisory_xact_lock(2) THEN PERFORM pg_advisory_xact_lock_shared(1); END IF;
          RETURN note;
        END $$""",
        "CREATE VIEW orders AS SELECT id, gated(id, note) AS note, updated_at FROM stored");
    Files.writeString(project.folder.resolve("token"), SECRET);
    return """
        tables:
          orders: {key: id, cursor: updated_at, deletes: hard, reconcile_every: {keys: 1s, values: never}, where: "'${file:token}' <> ''"}
          stored: {}
        """;
  }

  private void pagesWakeNothingAndKeepSecrets() throws Exception {
    String sessions =
        "SELECT pid, query_start FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid() AND backend_type = 'client backend'";
    List<String> before = project.destination.rows(sessions);
    for (String page : List.of("/", "/table", "/plan", "/rejects", "/mode", "/reload")) {
      assertThat(api.page(200, page + QUERY, "")).doesNotContain("s3cret");
    }
    assertThat(api.page(200, "/plan" + QUERY, "")).contains("A poll reads", "&#39;***&#39;");
    assertThat(api.get(ORDERS + "/plan").required("sql").toString()).contains("'***'");
    assertThat(project.destination.rows(sessions)).isSubsetOf(before);

    assertThat(api.get(ORDERS + "/rejects")).isEmpty();
  }

  private void whatPollsDoMeanwhileIsNoDifference() throws Exception {
    assertThat(api.get(ORDERS + "/verify").required("last").isNull()).isTrue();
    try (Connection gate = project.source.connect()) {
      project.source.execute(gate, "SELECT pg_advisory_lock(1)");
      api.act("POST " + SHOP + "/verify", "");
      daemon.await(
          "the verify to read",
          () ->
              project.source.count(
                      "pg_stat_activity WHERE wait_event = 'advisory' AND datname = current_database()")
                  > 0);
      project.source.execute(
          "DELETE FROM stored WHERE id = 3",
          "UPDATE stored SET note = 'newer', updated_at = now() WHERE id = 4",
          "INSERT INTO stored VALUES (5, 'newest', now()), (6, 'newest', now())");
      daemon.await(
          "a poll, and a reconciliation after it",
          () -> {
            api.act("POST " + ORDERS + "/run-now", "");
            return daemon.metric("rows_deleted_total", "orders") > 0;
          });
      assertThat(api.get(ORDERS + "/verify").required("running").asBoolean()).isTrue();
      api.act("PUT " + SHOP + "/status", "{'state': 'PAUSED'}");
      api.act("PUT " + SHOP + "/status", "{'state': 'ACTIVE'}");
      project.source.execute(gate, "SELECT pg_advisory_unlock(1)");
    }
    JsonNode last = verified(ORDERS).required("last");
    assertThat(last.required("differs").asBoolean()).as("%s", last).isFalse();
    assertThat(last.required("rows_compared").asLong()).as("a second look").isEqualTo(5);
    assertThat(verified(SHOP + "/objects/stored").required("last").isNull())
        .as("the pause dropped it")
        .isTrue();
    assertThat(api.page(200, "/", "")).contains("1 of 2 tables verified equal");
  }

  private void realDifferencesAreFound() throws Exception {
    project.destination.execute(
        "DELETE FROM orders WHERE id = 1", "UPDATE orders SET note = 'wrong' WHERE id = 2");
    api.act("POST " + ORDERS + "/verify", "");
    assertThat(verified(ORDERS).at("/last/samples").findValuesAsText("row"))
        .containsExactly("id = 1", "id = 2");
    assertThat(api.page(200, "/", "")).contains("1 table differs", "2 wrong");
    assertThat(api.page(200, "/table" + QUERY, "")).contains("Missing 1, extra 0, different 1");
  }

  private void gate(String statement) throws Exception {
    project.source.execute(
        "CREATE OR REPLACE FUNCTION gated(id int, note text) RETURNS text STABLE LANGUAGE plpgsql AS $$ BEGIN %s; END $$"
            .formatted(statement));
  }

  /** The log would have an error if the retries had run out. */
  private void aFailureShowsWhileItIsStillRetried() throws Exception {
    gate("RAISE 'in a passing way' USING ERRCODE = 'serialization_failure'");
    api.act("POST " + ORDERS + "/run-now", "");
    daemon.awaitLog("in a passing way");
    assertThat(api.get(ORDERS).required("failure_reason").asText()).contains("in a passing way");
    assertThat(project.run("status --json").table("orders").required("last_error").asText())
        .contains("in a passing way");
    gate("RETURN note");
    daemon.await("a retry", () -> api.get(ORDERS).required("state").asText().equals("CURRENT"));
  }

  private void aFailedVerifyKeepsTheLastVerdict() throws Exception {
    gate("RAISE 'not for " + SECRET + "'");
    api.act("POST " + ORDERS + "/verify", "");
    JsonNode failed = verified(ORDERS);
    assertThat(failed.required("failure_reason").asText()).contains("not for ***");
    assertThat(failed.at("/last/differs").asBoolean()).isTrue();
    assertThat(api.page(200, "/table" + QUERY, ""))
        .contains("It could not be verified")
        .doesNotContain("s3cret");
  }

  private void badRequests() throws Exception {
    assertThat(api.page(404, "/table?pipeline=shop&table=ordrs", "")).contains("Did you mean");
    api.page(404, "/table", "");
    api.page(400, "/?q=%ff", "");
    api.page(400, "/", "action=explode");
    api.page(400, "/mode" + QUERY, "action=change_mode&mode=xmin");
    assertThat(api.page(200, "/?page=999999999999&show=no&done=%3Cb%3E&action=pause", ""))
        .contains("No table matches")
        .doesNotContain("<b>");
    api.page(303, "/", "action=pause_pipeline&pipeline=shop");
    assertThat(api.page(409, "/table" + QUERY, "action=run")).contains("Resume it first.");
  }

  private JsonNode verified(String table) throws Exception {
    daemon.await("the verify", () -> !api.get(table + "/verify").required("running").asBoolean());
    return api.get(table + "/verify");
  }
}
