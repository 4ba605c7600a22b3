import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;

/** How a load scales with workers whose links are the limit, and what a poll and a loss cost. */
final class Fleet implements AutoCloseable {
  private static final int LINK_BYTES_PER_SECOND = 2_000_000;
  private static final int WORKERS = 3;
  private static final int IDLE_TABLES = 100;
  private static final Duration WARM_UP = Duration.ofSeconds(15);
  private static final Duration IDLE = Duration.ofSeconds(15);

  private final int port;
  private final Process temporal;
  private final Database store = Database.create(Engine.POSTGRESQL, "store");
  private final List<Process> processes = new ArrayList<>();
  private final List<Link> links = new ArrayList<>();

  /** A process of Tidemark's, and its folder. */
  private record Running(Process process, Path folder) {
    String log() throws IOException {
      return Files.readString(folder.resolve("log"));
    }
  }

  private Fleet() throws Exception {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Process locate = new ProcessBuilder("dev/programs", "temporal").redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String program = new String(locate.getInputStream().readAllBytes()).strip() + "/temporal";
    temporal =
        new ProcessBuilder(program, "server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", "" + port)
            .redirectErrorStream(true)
            .redirectOutput(Database.WORK.resolve("temporal.log").toFile())
            .start();
  }

  static void measure(long rows) throws Exception {
    System.err.printf("Building %,d rows in postgresql%n", rows);
    Database source = Database.create(Engine.POSTGRESQL, "shop");
    new Orders(rows).build(source);
    String checksum = Orders.checksum(source, Orders.NAME, "true");
    System.out.printf("%n%s Each time is that of one whole sync.%n%n", Results.setting(rows, List.of(Engine.POSTGRESQL)));
    try (Fleet fleet = new Fleet()) {
      double one = fleet.load(source, checksum, rows, 1, LINK_BYTES_PER_SECOND);
      double three = fleet.load(source, checksum, rows, WORKERS, LINK_BYTES_PER_SECOND);
      System.out.printf("%d workers are %.2f times as fast as one.%n", WORKERS, one / three);
      fleet.load(source, checksum, rows, 1, Long.MAX_VALUE);
      fleet.loss(source, checksum);
      fleet.polls();
    }
  }

  private double load(Database source, String checksum, long rows, int count, long rate) throws Exception {
    Database copy = Database.create(Engine.POSTGRESQL, "copy_" + count + "_" + rate);
    List<Running> workers = workers(source, copy, count, rate);
    Duration before = cpu(workers);
    Timing sync = Timing.of(command("sync", source.url(), copy, "").redirectOutput(ProcessBuilder.Redirect.DISCARD), 0);
    System.out.printf(
        "%d worker(s), %s: %.1f s, %,.0f rows/s, %.0f MB from the source. Workers: %.1f s of CPU, %d MiB at most.%n",
        count,
        rate == Long.MAX_VALUE ? "no limit" : rate / 1_000_000 + " MB/s each",
        sync.seconds(),
        rows / sync.seconds(),
        links.stream().mapToLong(Link::bytes).sum() / 1e6,
        cpu(workers).minus(before).toMillis() / 1e3,
        Timing.highWaterKib(workers.get(0).process()) / 1024);
    finish(copy, checksum);
    return sync.seconds();
  }

  /** Kills a worker in the middle of a load, and waits for another to take over one of its ranges. */
  private void loss(Database source, String checksum) throws Exception {
    Database copy = Database.create(Engine.POSTGRESQL, "loss");
    List<Running> workers = workers(source, copy, 2, 8L * LINK_BYTES_PER_SECOND);
    Running sync = start(command("sync", source.url(), copy, ""));
    await(sync, () -> workers.get(0).log().contains(" part 4:") || workers.get(1).log().contains(" part 4:"));
    workers.get(0).process().destroyForcibly();
    long killed = System.nanoTime();
    await(sync, () -> workers.get(1).log().contains("taking over"));
    System.out.printf("A killed worker's range was taken over after %.1f s.%n", (System.nanoTime() - killed) / 1e9);
    if (sync.process().waitFor() != 0) {
      throw new IllegalStateException(sync.log());
    }
    finish(copy, checksum);
  }

  /** Polls idle tables as fast as it can. */
  private void polls() throws Exception {
    Database source = Orders.scatter(Engine.POSTGRESQL, IDLE_TABLES, 100);
    Database copy = Database.create(Engine.POSTGRESQL, "idle");
    List<Running> workers = workers(source, copy, 1, Long.MAX_VALUE);
    ProcessBuilder run = command("run", source.url(), copy, "every: 1s");
    run.command().addAll(List.of("--listen", "127.0.0.1:0"));
    Running daemon = start(run);
    await(daemon, () -> daemon.log().split(": ok in ", -1).length > IDLE_TABLES);
    Thread.sleep(WARM_UP.toMillis());
    List<Process> all = List.of(workers.get(0).process(), daemon.process(), temporal);
    List<Duration> before = all.stream().map(Fleet::cpu).toList();
    double polls = -polls(daemon);
    Thread.sleep(IDLE.toMillis());
    polls += polls(daemon);
    System.out.printf(
        "Idle polls: %.0f a second. Each takes %.1f ms of CPU on the worker, %.1f in the daemon and %.1f in Temporal.%n",
        polls / IDLE.toSeconds(),
        cpu(all.get(0)).minus(before.get(0)).toMillis() / polls,
        cpu(all.get(1)).minus(before.get(1)).toMillis() / polls,
        cpu(all.get(2)).minus(before.get(2)).toMillis() / polls);
  }

  private static double polls(Running daemon) throws IOException {
    String url = Pattern.compile("http://\\S+/metrics").matcher(daemon.log()).results().findFirst().orElseThrow().group();
    try (var metrics = URI.create(url).toURL().openStream()) {
      return new String(metrics.readAllBytes())
          .lines()
          .filter(line -> line.startsWith("tidemark_poll_duration_seconds_count"))
          .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
          .sum();
    }
  }

  private List<Running> workers(Database source, Database copy, int count, long rate) throws Exception {
    List<Running> workers = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Link link = new Link(Engine.POSTGRESQL.port(), 0, rate);
      links.add(link);
      workers.add(start(command("worker", source.url(link.port()), copy, "")));
    }
    for (Running worker : workers) {
      await(worker, () -> worker.log().contains("ready for work"));
    }
    return workers;
  }

  /** There is a connection for each slot of three workers, however many run. */
  private ProcessBuilder command(String command, String source, Database copy, String more) throws IOException {
    String cap = "?max_connections=" + 2 * WORKERS;
    String shared = "\nengine: temporal://127.0.0.1:%d/default\nstore: %s".formatted(port, store.url());
    ProcessBuilder tidemark = Copy.tidemark(copy.name() + "_" + processes.size(), source + cap, copy.url() + cap, more + shared);
    tidemark.command().add(command);
    return tidemark;
  }

  private Running start(ProcessBuilder command) throws IOException {
    Path folder = command.directory().toPath();
    Process process = command.redirectErrorStream(true).redirectOutput(folder.resolve("log").toFile()).start();
    processes.add(process);
    return new Running(process, folder);
  }

  private static void await(Running running, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + Duration.ofMinutes(5).toNanos();
    while (!condition.call()) {
      if (!running.process().isAlive() || System.nanoTime() > deadline) {
        throw new IllegalStateException("waited in vain:\n" + running.log());
      }
      Thread.sleep(50);
    }
  }

  private static Duration cpu(List<Running> workers) {
    return workers.stream().map(worker -> cpu(worker.process())).reduce(Duration.ZERO, Duration::plus);
  }

  private static Duration cpu(Process process) {
    return process.info().totalCpuDuration().orElseThrow();
  }

  private void finish(Database copy, String checksum) throws Exception {
    stopAll();
    String found = Orders.checksum(copy, Orders.NAME, "NOT _tm_deleted");
    if (!found.equals(checksum)) {
      throw new IllegalStateException("the source has " + checksum + " and the destination " + found);
    }
    copy.drop();
  }

  private void stopAll() throws IOException {
    processes.forEach(Process::destroy);
    processes.forEach(process -> process.onExit().join());
    processes.clear();
    for (Link link : links) {
      link.close();
    }
    links.clear();
  }

  @Override
  public void close() throws IOException {
    stopAll();
    temporal.destroyForcibly();
  }
}
