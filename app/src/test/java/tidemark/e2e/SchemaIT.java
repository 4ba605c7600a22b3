package tidemark.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Awkward names, and tables that change shape between syncs. */
class SchemaIT {
  private static final String NEW_ROW = "INSERT INTO $t (id, updated_at) VALUES (4, $now)";

  @TestFactory
  Stream<DynamicNode> namesStayNamesAndNoValueIsDropped(@TempDir Path folder) {
    return Play.on(Route.CROSSED, folder, route -> stories(route.source()));
  }

  private static List<Story> stories(Engine source) {
    List<Story> stories =
        new ArrayList<>(
            List.of(
                oddNames(),
                lookalikes("like_our_own", "_tm_deleted", "_tm_loaded_at"),
                lookalikes("like_system_columns", "rowid", source.speaksMysql() ? "xmin" : "oid"),
                retyped(source, "longer_text", "varchar(3)", "varchar(500)", "repeat('x', 500)"),
                retyped(source, "int_to_bigint", "int", "bigint", "9000000000"),
                retyped(source, "int_to_text", "int", "text", "'seven'"),
                retyped(
                    source,
                    "more_digits",
                    "decimal(5, 2)",
                    "decimal(30, 10)",
                    "12345678901234567890.0123456789"),
                added("added_column", ""),
                added("added_under_history", "write: history"),
                addedToKeyless(),
                dropped(),
                renamed(),
                keyDropped(source),
                incompatible(source)));
    stories.add(
        source.speaksMysql()
            ? lookalikes("same_first_63_bytes", "n".repeat(63) + "a", "n".repeat(63) + "b")
            : lookalikes("same_but_for_case", "Total", "total"));
    return stories;
  }

  private static Story oddNames() {
    return Story.of("order")
        .options("cursor: rev$")
        .sql(
            """
            CREATE TABLE "order" ("select" int PRIMARY KEY, "rev$" $datetime, "名前" varchar(9),
              "a""b" int, "x; DROP" int, "it's `q`?" int)""",
            "INSERT INTO \"order\" VALUES (1, $now, '潮', 2, 3, 4)")
        .sync()
        .equal()
        .sql("UPDATE \"order\" SET \"x; DROP\" = 5, \"rev$\" = $now")
        .sync()
        .loaded(1)
        .equal();
  }

  /**
   * Two columns whose names the destination may not take. Both arrive, and keep their new names.
   */
  private static Story lookalikes(String table, String first, String second) {
    List<String> names = new ArrayList<>();
    Story.Step equal =
        story -> story.project.ends.assertEqual("SELECT * FROM " + table, table, names);
    return Story.of(table)
        .sql(
            "CREATE TABLE $t (id int PRIMARY KEY, \"%s\" int, \"%s\" int)".formatted(first, second))
        .sql("INSERT INTO $t VALUES (1, 10, 20)")
        .sync()
        .then(story -> names.addAll(story.project.destination.columns(table).subList(0, 3)))
        .then(equal)
        .sql("INSERT INTO $t VALUES (2, 30, 40)")
        .sync()
        .then(equal)
        .sql("ALTER TABLE $t DROP COLUMN \"" + first + "\"", "INSERT INTO $t VALUES (3, 60)")
        .sync()
        .then(
            story ->
                assertThat(
                        story.copied(
                            "SELECT \"%s\", \"%s\" FROM $t".formatted(names.get(1), names.get(2))))
                    .containsExactlyInAnyOrder("10|20", "30|40", "null|60"));
  }

  private static Story retyped(Engine source, String table, String from, String to, String value) {
    return Story.of(table)
        .sql("CREATE TABLE $t (id int PRIMARY KEY, v " + from + ", updated_at $datetime)")
        .sql("INSERT INTO $t VALUES (1, '7', '2024-01-01'), (2, NULL, '2024-02-01')")
        .sync()
        .sql("ALTER TABLE $t " + (source.speaksMysql() ? "MODIFY v " : "ALTER v TYPE ") + to)
        .sql("INSERT INTO $t VALUES (3, " + value + ", $now)")
        .sync()
        .equal()
        .staysIdle();
  }

  private static Story added(String table, String options) {
    return Story.abc(table)
        .options(options)
        .sync()
        .sql("ALTER TABLE $t ADD q int DEFAULT 4")
        .sync()
        .holds("SELECT id, q FROM $t", "1|4", "2|4", "3|4")
        .equal()
        .staysIdle();
  }

  private static Story addedToKeyless() {
    return Story.of("added_to_keyless")
        .sql("CREATE TABLE $t (updated_at $datetime)")
        .sql("INSERT INTO $t VALUES ('2024-01-01'), ('2024-01-01'), ('2024-02-01')")
        .sync()
        .sql("ALTER TABLE $t ADD q int DEFAULT 4")
        .sync()
        .holds("SELECT q, _tm_deleted FROM $t", "4|false", "4|false", "4|false");
  }

  private static Story dropped() {
    return Story.abc("dropped_column")
        .sync()
        .sql(
            "ALTER TABLE $t DROP COLUMN v", NEW_ROW, "UPDATE $t SET updated_at = $now WHERE id = 1")
        .sync()
        .equal()
        .holds("SELECT id, v FROM $t", "1|a", "2|b", "3|c", "4|null");
  }

  private static Story renamed() {
    return Story.abc("renamed_column")
        .sync()
        .sql("ALTER TABLE $t RENAME COLUMN v TO w", NEW_ROW)
        .sync()
        .equal()
        .holds("SELECT id, v, w FROM $t", "1|a|a", "2|b|b", "3|c|c", "4|null|null");
  }

  private static Story keyDropped(Engine source) {
    String rows = "SELECT id, _tm_deleted FROM $t";
    return Story.of("key_dropped")
        .sql("CREATE TABLE $t (id int PRIMARY KEY)", "INSERT INTO $t VALUES (1), (2), (3)")
        .sync()
        .sql("DELETE FROM $t WHERE id = 1")
        .sync()
        .sql("ALTER TABLE $t DROP " + (source.speaksMysql() ? "PRIMARY KEY" : "CONSTRAINT $t_pkey"))
        .sql("DELETE FROM $t WHERE id = 2")
        .sync()
        .reports("mode", "full_load")
        .holds(rows, "1|true", "3|false")
        .options("write: replace")
        .sync()
        .holds(rows, "3|false");
  }

  /** The new type cannot hold what the copy has in a deleted row, so the column stays wide. */
  private static Story incompatible(Engine source) {
    return Story.abc("text_to_int")
        .sync()
        .sql("DELETE FROM $t WHERE id = 1", "UPDATE $t SET v = '7'")
        .sql(
            "ALTER TABLE $t "
                + (source.speaksMysql() ? "MODIFY v int" : "ALTER v TYPE int USING v::int"))
        .sync()
        .holds("SELECT v, _tm_deleted FROM $t", "a|true", "7|false", "7|false");
  }
}
