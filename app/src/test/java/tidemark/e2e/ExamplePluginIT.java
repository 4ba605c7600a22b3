package tidemark.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.h2.tools.Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example, built from the distribution's {@code sdk} and dropped into a running daemon. */
class ExamplePluginIT {
  @TempDir Path folder;

  @Test
  void itReplicatesWithNoRestart() throws Exception {
    byte[] zip = build();
    Path plugins = Files.createDirectory(folder.resolve("plugins"));
    Path temporary = Files.createDirectory(folder.resolve("tmp"));
    Files.writeString(folder.resolve("first.csv"), "id\n1\n");
    Path file =
        Files.writeString(
            folder.resolve("tidemark.yaml"),
            "pipelines:\n  first: {source: 'csv:first.csv', destination: 'duckdb:first.duckdb'}\n");
    Path script =
        Files.writeString(
            folder.resolve("tidemark"),
            "#!/bin/sh\nexport TIDEMARK_PLUGINS='%s' TIDEMARK_OPTS=\"$TIDEMARK_OPTS -Djava.io.tmpdir=%s\"\nexec '%s' \"$@\"\n"
                .formatted(plugins, temporary, Launcher.HOME.resolve("bin/tidemark")));
    assertThat(script.toFile().setExecutable(true)).isTrue();
    Launcher tidemark = new Launcher(script, folder);
    System.setProperty("h2.bindAddress", "127.0.0.1");
    Server server = Server.createTcpServer("-tcpPort", "0").start();
    Process daemon = tidemark.start("run", "--listen", "127.0.0.1:0", "--log-format", "json");
    try (Connection shop = DriverManager.getConnection("jdbc:h2:mem:dropin", "sa", "hunter2");
        Statement sql = shop.createStatement()) {
      sql.execute("CREATE TABLE orders (id INTEGER PRIMARY KEY, item VARCHAR(9))");
      sql.execute("INSERT INTO orders VALUES (1, 'oar'), (2, 'net')");
      awaitLog(daemon, "/metrics");

      Files.writeString(
          file,
          "  shop: {source: 'example://sa:hunter2@127.0.0.1:%d/mem:dropin', destination: 'duckdb:data.duckdb', every: 1s}\n"
              .formatted(server.getPort()),
          StandardOpenOption.APPEND);
      awaitLog(daemon, "No connector has the scheme 'example'");
      Files.write(plugins.resolve("example.zip"), Arrays.copyOf(zip, zip.length / 2));
      awaitLog(daemon, "The plugin example.zip cannot be used");
      Files.write(plugins.resolve("example.zip"), zip);
      awaitLog(daemon, "shop.ORDERS: ok .* loaded 2,");

      Files.delete(plugins.resolve("example.zip"));
      awaitLog(daemon, "keeps running until Tidemark stops");
      sql.execute("INSERT INTO orders VALUES (3, 'rope')");
      awaitLog(daemon, "shop.ORDERS: ok .* loaded 1,");
      daemon.destroy();
      for (String line : tidemark.finish(daemon).stderr().lines().toList()) {
        assertThat(Run.JSON.readTree(line).has("message")).as(line).isTrue();
      }
      assertThat(temporary.toFile().list()).noneMatch(name -> name.startsWith("tidemark-plugin"));

      Files.write(plugins.resolve("example.zip"), zip);
      tidemark.run("verify", "--pipeline", "shop", "--table", "ORDERS").exits(0);

      Files.writeString(
          file,
          "  back: {source: 'csv:first.csv', destination: 'example://sa:hunter2@127.0.0.1:%d/mem:dropin'}\n"
              .formatted(server.getPort()),
          StandardOpenOption.APPEND);
      tidemark.run("sync", "--pipeline", "back").exits(0);
      tidemark.run("verify", "--pipeline", "back").exits(0);
      assertThat(sql.executeQuery("SELECT 1 FROM first WHERE id = 1").next()).isTrue();
    } finally {
      daemon.destroyForcibly();
      server.stop();
    }
  }

  /** Offline: the project's own build has fetched all that this one needs. */
  private byte[] build() throws Exception {
    Path example = Launcher.HOME.resolve("sdk/example");
    Path copy = folder.resolve("example");
    try (Stream<Path> files = Files.walk(example)) {
      for (Path file : files.toList()) {
        Files.copy(
            file, copy.resolve(example.relativize(file)), StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
    Launcher maven = new Launcher(Path.of("mvn"), copy);
    maven.environment.put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    List<String> arguments =
        List.of(
            "--offline",
            "--quiet",
            "-DskipTests",
            "-Dmaven.repo.local=" + System.getProperty("localRepository"),
            "-Dtidemark.home=" + Launcher.HOME,
            "package");
    maven.run(arguments.toArray(String[]::new)).exits(0);
    return Files.readAllBytes(copy.resolve("target/example.zip"));
  }

  private void awaitLog(Process daemon, String text) throws Exception {
    Pattern wanted = Pattern.compile(text);
    long deadline = System.nanoTime() + 90_000_000_000L;
    for (String log = "";
        !wanted.matcher(log).find();
        log = Files.readString(folder.resolve("stderr"))) {
      assertThat(daemon.isAlive() && System.nanoTime() < deadline)
          .as("Waited in vain for %s in:%n%s", text, log)
          .isTrue();
      Thread.sleep(50);
    }
  }
}
