package tidemark.app.daemon;

import com.google.common.base.Stopwatch;
import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.Uninterruptibles;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import tidemark.app.api.Api;
import tidemark.app.config.Configuration;
import tidemark.app.config.WatchedConfiguration;
import tidemark.app.console.Console;
import tidemark.app.http.Credentials;
import tidemark.app.http.Listener;
import tidemark.app.metrics.Metrics;
import tidemark.app.pipeline.Reload;
import tidemark.app.terminal.Screen;
import tidemark.app.work.Background;

/** The daemon as a process: it listens, follows its configuration, and stops on a signal. */
public final class Service {
  private static final Duration BETWEEN_GLANCES = Duration.ofMillis(500);
  private static final Duration BETWEEN_SAVES = Duration.ofSeconds(2);
  private static final Duration TO_LIST = Duration.ofSeconds(3);

  /** It leaves the JVM time to exit within ten seconds. */
  private static final Duration TO_STOP = Duration.ofMillis(8_250);

  private final Tools tools;
  private final Screen screen;

  @Inject
  Service(Tools tools) {
    this.tools = tools;
    this.screen = tools.screen();
  }

  /**
   * Runs until the process is ended. It never returns, and throws only if it cannot start.
   *
   * @param tables names or globs; empty for all
   */
  public int run(
      WatchedConfiguration watched, List<String> tables, HostAndPort address, String version) {
    Configuration first = watched.read();
    Listener listener = new Listener(address, first.api());
    Credentials credentials = new Credentials(tools.secrets(), screen);
    Metrics metrics = new Metrics(version, tools.clock());
    metrics.stateFolder(tools.states()::failedWrites);
    Daemon daemon = new Daemon(tools, metrics);
    daemon.apply(first, tables);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(daemon), "tidemark-stop"));
    credentials.follow(first);
    // So that even the first scrape has every table's series.
    Stopwatch starting = Stopwatch.createStarted();
    while (daemon.isStarting() && starting.elapsed().compareTo(TO_LIST) < 0) {
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
    }
    Console console = new Console(daemon.control(), screen, tools.clock(), version);
    listener.serve(
        metrics,
        daemon::isReady,
        credentials,
        Map.of("/api/*", new Api(daemon.control(), screen), console.paths(), console));
    screen.log("The API is at " + listener.url() + Api.ROOT + ". " + credentials.whereabouts());
    screen.log("The console is at " + listener.url() + "/ and takes the same credentials.");
    screen.log("Running. Metrics are at " + listener.url() + "/metrics");
    Background.start(
        "store",
        () -> {
          while (true) {
            Uninterruptibles.sleepUninterruptibly(BETWEEN_SAVES);
            daemon.tendStore();
          }
        });
    Consumer<Configuration> apply =
        next -> {
          // What can be refused comes before what cannot be undone.
          Runnable renewal = listener.prepare(next.api());
          daemon.apply(next, tables);
          renewal.run();
          credentials.follow(next);
        };
    while (true) {
      Uninterruptibles.sleepUninterruptibly(BETWEEN_GLANCES);
      if (watched.hasChanged()) {
        metrics.reloaded(Reload.of(watched, apply, screen));
      }
    }
  }

  private void stop(Daemon daemon) {
    screen.log("Stopping.");
    screen.log(
        daemon.stop(TO_STOP)
            ? "Stopped."
            : "Stopped without waiting any longer. What was not committed is read again next time.");
  }
}
