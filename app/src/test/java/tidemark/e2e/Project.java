package tidemark.e2e;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.Map;

/** A user's folder, with a configuration of one pipeline between two scratch databases. */
final class Project implements AutoCloseable {
  static final String HASH_KEY = "a key that only the tests know";

  final Path folder;
  final Database source;
  final Database destination;
  final Ends ends;
  final Launcher launcher;
  String sourceUrl;

  Project(Route route, Path parent) throws IOException, SQLException, InterruptedException {
    folder = Files.createTempDirectory(parent, "project");
    launcher = new Launcher(folder);
    source = new Database(route.source(), folder);
    destination = new Database(route.destination(), folder);
    ends = new Ends(source, destination);
    sourceUrl = source.url();
  }

  /** Each table comes with its options, as they would stand between YAML's braces. */
  void configure(Map<String, String> tables) throws IOException {
    var yaml = new StringBuilder("tables:\n");
    for (var table : tables.entrySet()) {
      yaml.append("  ").append(Run.JSON.writeValueAsString(table.getKey()));
      yaml.append(": {").append(source.engine().translate(table.getValue())).append("}\n");
    }
    configure(yaml.toString());
  }

  /** With the pipeline's settings other than its two ends. */
  void configure(String settings) throws IOException {
    Files.writeString(
        folder.resolve("tidemark.yaml"),
        "hash_key: %s\npipelines:\n  shop:\n    source: %s\n    destination: %s\n%s"
            .formatted(HASH_KEY, sourceUrl, destination.url(), settings.indent(4)));
  }

  /** The credentials that its daemon has made. */
  String login() throws IOException {
    return Files.readString(folder.resolve(".tidemark/api-credentials")).strip();
  }

  Process start(String command) throws IOException, SQLException {
    destination.release();
    return launcher.start(command.split(" "));
  }

  Run run(String command) throws IOException, SQLException, InterruptedException {
    return launcher.finish(start(command));
  }

  void deleteStateFolder() throws IOException {
    Path state = folder.resolve(".tidemark");
    if (Files.exists(state)) {
      try (var files = Files.walk(state)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }

  @Override
  public void close() throws SQLException {
    try (source) {
      destination.close();
    }
  }
}
