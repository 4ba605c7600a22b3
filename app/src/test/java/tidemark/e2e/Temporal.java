package tidemark.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import tidemark.testkit.server.SparePort;

/** Temporal's development server on loopback, with a database file that outlives a restart. */
final class Temporal implements AutoCloseable {
  final int port;
  private final Launcher launcher;
  private final Path folder;
  private Process process;

  /** It may not answer yet. */
  Temporal(Path parent) throws IOException {
    String programs = System.getenv().getOrDefault("TIDEMARK_TEST_TEMPORAL", "");
    Machine.need(!programs.isBlank(), "TIDEMARK_TEST_TEMPORAL is not set: run dev/test");
    folder = Files.createTempDirectory(parent, "temporal");
    launcher = new Launcher(Path.of(programs, "temporal"), folder);
    port = SparePort.take();
    start();
  }

  private void start() throws IOException {
    process =
        launcher.start(
            ("server start-dev --headless --ip 127.0.0.1 --db-filename temporal.db --sqlite-pragma journal_mode=wal --sqlite-pragma synchronous=off --port "
                    + port)
                .split(" "));
  }

  void killAndRestart() throws IOException {
    close();
    start();
  }

  /** Every byte that it has stored, which includes all histories and the latest heartbeats. */
  String stored() throws IOException {
    // In this order, since pages move from the first to the second at any time.
    return Files.readString(folder.resolve("temporal.db-wal"), ISO_8859_1)
        + Files.readString(folder.resolve("temporal.db"), ISO_8859_1);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
