package tidemark.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A running {@code tidemark run}, seen through its log and its HTTP port. */
final class Daemon implements AutoCloseable {
  private static final Pattern URL = Pattern.compile("(http://127.0.0.1:\\d+)/metrics");
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  final Path folder;
  final String url;
  private final Process process;

  /** It gets a folder of its own, so that its log is not that of other commands. */
  Daemon(Path parent, String... arguments) throws Exception {
    folder = Files.createTempDirectory(parent, "daemon");
    List<String> command = new ArrayList<>(List.of(arguments));
    command.addAll(List.of("--listen", "127.0.0.1:0"));
    process = new Launcher(folder).start(command.toArray(String[]::new));
    awaitLog("/metrics");
    Matcher found = URL.matcher(log());
    assertThat(found.find()).isTrue();
    url = found.group(1);
  }

  static Daemon of(Project project) throws Exception {
    return new Daemon(
        project.folder, "run", "-c", project.folder.resolve("tidemark.yaml").toString());
  }

  /**
   * Each table's first poll of a day asks the destination. So call this before the polls after
   * which it is to be left alone.
   */
  static void keepClearOfMidnight() throws InterruptedException {
    Instant now = Instant.now();
    Duration left =
        Duration.between(now, now.truncatedTo(ChronoUnit.DAYS).plus(Duration.ofDays(1)));
    if (left.toSeconds() < 30) {
      Thread.sleep(left.toMillis() + 1);
    }
  }

  String log() throws IOException {
    return Files.readString(folder.resolve("stderr"));
  }

  HttpResponse<String> get(String path) throws IOException, InterruptedException {
    return HTTP.send(
        HttpRequest.newBuilder(URI.create(url + path)).build(),
        HttpResponse.BodyHandlers.ofString());
  }

  /** The sum of a table's series of that name, or NaN if it has none. */
  double metric(String name, String table) throws IOException, InterruptedException {
    return get("/metrics")
        .body()
        .lines()
        .filter(line -> line.startsWith("tidemark_" + name + "{"))
        .filter(line -> line.contains("pipeline=\"shop\",table=\"" + table + "\""))
        .map(line -> Double.valueOf(line.substring(line.lastIndexOf(' ') + 1)))
        .reduce(Double::sum)
        .orElse(Double.NaN);
  }

  void awaitMetric(String name, String table, double least) throws Exception {
    await(name + " of " + table + " to reach " + least, () -> metric(name, table) >= least);
  }

  void awaitPolls(String table, int more) throws Exception {
    String polls = "poll_duration_seconds_count";
    awaitMetric(polls, table, metric(polls, table) + more);
  }

  void awaitLog(String text) throws Exception {
    await("the log to say " + text, () -> log().contains(text));
  }

  void await(String what, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(90);
    while (!condition.call()) {
      if (!process.isAlive() || System.nanoTime() > deadline) {
        process.destroyForcibly();
        throw new AssertionError("Waited in vain for " + what + ":\n" + log());
      }
      Thread.sleep(100);
    }
  }

  /** Sends SIGTERM, and gives the log. */
  String stop() throws IOException, InterruptedException {
    process.destroy();
    assertThat(process.waitFor(60, TimeUnit.SECONDS)).as("it stopped: %s", log()).isTrue();
    assertThat(process.exitValue()).isEqualTo(143);
    return log();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
