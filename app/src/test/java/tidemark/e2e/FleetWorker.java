package tidemark.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import tidemark.app.tunnel.Line;

/** A running {@code tidemark worker}, with a folder and a line to the source of its own. */
final class FleetWorker implements AutoCloseable {
  /** Only a range of a large table is more. */
  private static final int BYTES_BEFORE_STALLING = 500_000;

  final Line line;
  final Process process;
  private final Path folder;
  volatile boolean stalls = true;
  volatile boolean stalled;

  /** The configuration is made from the URL by which it reaches the source. */
  FleetWorker(Project project, UnaryOperator<String> configuration)
      throws IOException, InterruptedException {
    folder = Files.createTempDirectory(project.folder, "worker");
    int port = project.source.scratch().server().address().getPort();
    line = new Line(port, client -> client, Stall::new);
    Files.writeString(
        file(),
        configuration.apply(
            project.source.url().replace(":" + port + "/", ":" + line.port() + "/")));
    process = new Launcher(folder).start("worker", "--slots", "1", "--debug");
  }

  Path file() {
    return folder.resolve("tidemark.yaml");
  }

  String log() throws IOException {
    return Files.readString(folder.resolve("stderr"));
  }

  long rangesEnded() throws IOException {
    return log().lines().filter(line -> line.matches(".* part \\d+: read .*")).count();
  }

  /** Its name begins so. */
  String id() {
    return process.pid() + "@";
  }

  void signal(String name) throws IOException, InterruptedException {
    assertThat(
            new ProcessBuilder("sh", "-c", "kill -s " + name + " " + process.pid())
                .start()
                .waitFor())
        .isZero();
  }

  private final class Stall implements Line.Tap {
    private long passed;

    @Override
    public void pass(byte[] bytes, int length, Socket to) throws IOException, InterruptedException {
      passed += length;
      boolean isRange = passed > BYTES_BEFORE_STALLING;
      if (isRange && stalls) {
        stalled = true;
      }
      Line.trickle(bytes, length, to, () -> isRange && stalls);
    }
  }

  @Override
  public void close() throws IOException {
    process.destroyForcibly().onExit().join();
    line.close();
  }
}
