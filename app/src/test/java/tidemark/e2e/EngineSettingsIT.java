package tidemark.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What `engine` refuses, and what its absence spares. None of it needs a Temporal server. */
class EngineSettingsIT {
  @TempDir Path folder;

  @Test
  void everyMistakeIsReportedAtOnce() throws Exception {
    Files.writeString(
        folder.resolve("tidemark.yaml"),
        """
        engine:
          url: temporal://127.0.0.1:1/shop?api_key=a-key-to-hide&tls=maybe
          apikey: x
        pipelines:
          shop: {source: "sqlite:shop.db", destination: "duckdb:shop.duckdb"}
        """);

    Run run = new Launcher(folder).run("worker").exits(2);

    assertThat(run.stderr())
        .contains(
            "tidemark.yaml:1: 'engine' needs a 'store'",
            "tidemark.yaml:2: tls:",
            "tidemark.yaml:3: 'apikey' is not an option of 'engine'",
            "tidemark.yaml:5: The destination duckdb:",
            "is a file, which only one process on one machine can open")
        .doesNotContain("a-key-to-hide");
  }

  @Test
  void aStoreAloneLoadsNothingOfTemporal() throws Exception {
    try (Project project = new Project(new Route(Engine.SQLITE, Engine.DUCKDB), folder);
        Database store = new Database(Engine.POSTGRESQL, folder)) {
      project.source.execute("CREATE TABLE t (id int PRIMARY KEY)", "INSERT INTO t VALUES (1)");
      Path file = project.folder.resolve("tidemark.yaml");
      String pipelines =
          "pipelines:\n  shop: {source: '%s', destination: '%s'}\n"
              .formatted(project.source.url(), project.destination.url());
      project.launcher.environment.merge(
          "TIDEMARK_OPTS", " -Xlog:class+load:file=classes.log", String::concat);
      Path classes = project.folder.resolve("classes.log");

      Files.writeString(file, pipelines);
      project.run("sync").exits(0);
      assertThat(Files.readString(classes))
          .contains("tidemark.core.sync.TableSync")
          .doesNotContain("io.temporal", "io.grpc", "tidemark.app.temporal", "PostgresDatabase ");

      Files.writeString(file, pipelines + "store: " + store.url() + "\n");
      project.run("sync").exits(0);
      assertThat(Files.readString(classes))
          .contains("PostgresDatabase ")
          .doesNotContain("io.temporal", "io.grpc", "tidemark.app.temporal");
      assertThat(store.rows("SELECT table_name FROM tidemark_store.notes")).contains("t");

      store.execute("ALTER TABLE tidemark_store.pipelines RENAME name TO spoilt");
      assertThat(project.run("sync").exits(1).stderr())
          .as("a sync that cannot know the overrides")
          .contains("cannot be read");

      String stranger = store.url().replace("://", "://not_");
      Files.writeString(file, pipelines + "store: " + stranger + "\n");
      assertThat(project.run("check").exits(1).stdout()).contains("The store", "\"not_");
    }
  }
}
