package tidemark.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The options that choose and shape a table's rows, in a first load and in a poll. */
class OptionsIT {
  private static final String NEW_ROWS = "INSERT INTO $t VALUES (4, 'b', $now), (5, NULL, $now)";

  @TestFactory
  Stream<DynamicNode> optionsApplyToEveryLoad(@TempDir Path folder) {
    return Play.on(
        Route.CROSSED,
        folder,
        route ->
            List.of(
                twice("filtered", "where: \"v = 'a' OR v = 'b'\"")
                    .holds("SELECT id FROM $t", "1", "2", "4"),
                twice("started_later", "start: '2024-01-01 18:00:00'")
                    .holds("SELECT id FROM $t", "2", "3", "4", "5"),
                twice("not_historical", "historical: false").holds("SELECT id FROM $t", "4", "5"),
                Story.abc("key_left_out").options("columns: [updated_at]").syncFails("key (id)"),
                twice("chosen_columns", "columns: [updated_at, id]")
                    .then(OptionsIT::lacksV)
                    .equalTo("SELECT id, updated_at FROM $t"),
                twice("excluded_column", "exclude: [v]")
                    .then(OptionsIT::lacksV)
                    .equalTo("SELECT id, updated_at FROM $t"),
                twice("hashed", "hash: [v]")
                    .holds("SELECT v FROM $t", hmac("a"), hmac("b"), hmac("c"), hmac("b"), "null")
                    .staysIdle(),
                twice("hashed_key", "hash: [id]")
                    .sql("UPDATE $t SET v = 'changed', updated_at = $now WHERE id = 1")
                    .sync()
                    .equalTo("SELECT v, updated_at FROM $t")
                    .holds("SELECT id FROM $t WHERE v = 'changed'", hmac("1")),
                withheldLater(),
                twice("renamed", "as: other_name")
                    .then(
                        story ->
                            story.project.ends.assertEqual("SELECT * FROM renamed", "other_name"))
                    .then(
                        story ->
                            assertThat(story.project.destination.columns("renamed")).isEmpty()),
                retyped(),
                Story.abc("unknown_column").options("exclude: [vv]").syncFails("vv")));
  }

  private static Story twice(String table, String options) {
    return Story.abc(table).options(options).sync().sql(NEW_ROWS).sync();
  }

  private static Story withheldLater() {
    return Story.abc("withheld_later")
        .options("write: history")
        .sync()
        .sql("UPDATE $t SET v = 'z' WHERE id = 1", "DELETE FROM $t WHERE id > 1")
        .reconcile()
        .options("write: history, hash: [id], exclude: [v]")
        .sync()
        .holds("SELECT id FROM $t WHERE v IS NULL", hmac("1"), hmac("1"), hmac("2"), hmac("3"))
        .verifies(0, 0, 0);
  }

  private static Story retyped() {
    return Story.of("retyped")
        .options("types: {n: text, v: bigint}")
        .sql("CREATE TABLE $t (id int PRIMARY KEY, n int, v varchar(20))")
        .sql("INSERT INTO $t VALUES (1, 7, '9000000000'), (2, NULL, 'no number')")
        .sync()
        .holds("SELECT id, length(n), v + 1 FROM $t", "1|1|9000000001", "2|null|null")
        .then(story -> ValuesIT.assertRejected(story, "no number"))
        .staysIdle();
  }

  private static void lacksV(Story story) throws Exception {
    assertThat(story.project.destination.columns(story.table))
        .startsWith("id", "updated_at")
        .contains("_tm_ingested_at", "_tm_loaded_at", "_tm_deleted")
        .doesNotContain("v");
  }

  private static String hmac(String text) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(Project.HASH_KEY.getBytes(UTF_8), "HmacSHA256"));
      return HexFormat.of().formatHex(mac.doFinal(text.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new AssertionError(e);
    }
  }
}
