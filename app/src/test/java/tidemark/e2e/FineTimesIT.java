package tidemark.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import org.h2.tools.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Nanoseconds, as a value, a cursor and a key, into warehouses that have microseconds. */
class FineTimesIT {
  private static final String CUT = "2026-01-31 13:45:00.123456";
  private static final String PIPELINE =
      """
        %1$s:
          source: {url: "%2$s", driver: "%3$s", fine_times: %4$s}
          destination: {url: "%5$s", schema: %1$s}
          tables:
            t: {cursor: seen}
            keyless: {query: SELECT seen FROM t, cursor: seen}
            by_time: {query: "SELECT seen, id FROM t", key: [seen]}
            as_text: {query: "SELECT id, seen FROM t", key: [id], types: {seen: text}}
      """;

  @TempDir Path folder;

  @Test
  void noDigitIsLostUnlessTheUserAcceptsIt() throws Exception {
    System.setProperty("h2.bindAddress", "127.0.0.1");
    Server h2 = Server.createTcpServer("-tcpPort", "0", "-ifNotExists").start();
    String url = "jdbc:h2:tcp://127.0.0.1:" + h2.getPort() + "/mem:fine;DATABASE_TO_LOWER=TRUE";
    Path driver = Path.of(Server.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (Connection connection = DriverManager.getConnection(url);
        Statement source = connection.createStatement();
        Database duckdb = new Database(Engine.DUCKDB, folder);
        Database postgresql = new Database(Engine.POSTGRESQL, folder)) {
      Files.writeString(
          folder.resolve("tidemark.yaml"),
          "pipelines:\n"
              + PIPELINE.formatted("kept", url, driver, "record", duckdb.url())
              + PIPELINE.formatted("served", url, driver, "record", postgresql.url())
              + PIPELINE.formatted("accepted", url, driver, "cut", postgresql.url()));
      Launcher launcher = new Launcher(folder);
      source.execute("CREATE TABLE t (id INTEGER PRIMARY KEY, seen TIMESTAMP(9))");
      source.execute("INSERT INTO t VALUES (1, '%1$s'), (2, '%1$s001')".formatted(CUT));

      assertThat(launcher.run("check").exits(0).output().split("accepted: ", -1))
          .satisfiesExactly(
              recorded ->
                  assertThat(recorded)
                      .contains("Times in t (seen)", "types: {seen: text}", "fine_times: cut")
                      .doesNotContain("Times in by_time", "Times in as_text"),
              accepted -> assertThat(accepted).doesNotContain("Times in"));
      launcher.run("sync").exits(0);
      // Within the microsecond of the offset.
      source.execute("INSERT INTO t VALUES (3, '%s9')".formatted(CUT));
      assertThat(launcher.run("sync", "--json").exits(0).tables())
          .hasSize(12)
          .allMatch(table -> table.required("rows_loaded").asInt() == 1);
      launcher.run("verify").exits(0);

      for (String schema : List.of("kept", "served", "accepted")) {
        Database copy = schema.equals("kept") ? duckdb : postgresql;
        String seen = "SELECT CAST(seen AS varchar) FROM " + schema + ".";
        assertThat(copy.rows(seen + "t")).containsExactly(CUT, CUT, CUT);
        assertThat(copy.rows(seen + "keyless")).containsExactly(CUT, CUT, CUT);
        assertThat(copy.rows(seen + "by_time ORDER BY id"))
            .containsExactly(CUT, CUT + "001", CUT + "9");
        assertThat(copy.rows(seen + "as_text ORDER BY id"))
            .containsExactly(CUT, CUT + "001", CUT + "9");
        assertThat(
                copy.rows("SELECT table_name || ' ' || original FROM " + schema + "._tm_rejects"))
            .containsExactlyInAnyOrderElementsOf(
                schema.equals("accepted")
                    ? List.of()
                    : List.of(
                        "t " + CUT + "001",
                        "t " + CUT + "9",
                        "keyless " + CUT + "001",
                        "keyless " + CUT + "9"));
      }
    } finally {
      h2.stop();
    }
  }
}
