package tidemark.app.worker;

import com.google.common.util.concurrent.Uninterruptibles;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tidemark.app.config.Configuration;
import tidemark.app.config.Configuration.Route;
import tidemark.app.config.InvalidInput;
import tidemark.app.config.Sharing;
import tidemark.app.config.WatchedConfiguration;
import tidemark.app.fleet.Station;
import tidemark.app.fleet.Terms;
import tidemark.app.pipeline.Connectors;
import tidemark.app.pipeline.Fleets;
import tidemark.app.pipeline.Reload;
import tidemark.app.pipeline.StateFolder;
import tidemark.app.plugin.Plugins;
import tidemark.app.secret.Secrets;
import tidemark.app.terminal.Screen;
import tidemark.app.terminal.Words;
import tidemark.app.work.Background;
import tidemark.ports.failure.Failure;

/** The worker as a process: it has a post for each pipeline, and follows its configuration. */
public final class Worker {
  private static final Duration BETWEEN_GLANCES = Duration.ofMillis(500);
  private static final Duration TO_FINISH = Duration.ofSeconds(3);
  private static final Duration TO_GIVE_UP = Duration.ofSeconds(4);

  private final Fleets fleets;
  private final StateFolder states;
  private final Plugins plugins;
  private final Secrets secrets;
  private final Screen screen;
  private final InstantSource clock;
  private final Map<String, Manned> current = new HashMap<>();

  /** Those that have retired too, for as long as they have jobs. */
  private final Map<Post, Thread> running = new ConcurrentHashMap<>();

  private boolean stopping;

  /** A post, and what it was made from. */
  private record Manned(Post post, Route route, Sharing sharing, Terms terms) {}

  @Inject
  Worker(
      Fleets fleets,
      StateFolder states,
      Plugins plugins,
      Secrets secrets,
      Screen screen,
      InstantSource clock) {
    this.fleets = fleets;
    this.states = states;
    this.plugins = plugins;
    this.secrets = secrets;
    this.screen = screen;
    this.clock = clock;
  }

  /**
   * Runs until the process is ended. It never returns, and throws only if it cannot start.
   *
   * @param slots how many polls of a pipeline it takes at once, and as many ranges besides
   */
  public int run(WatchedConfiguration watched, int slots) {
    Configuration first = watched.read();
    screen.log(
        "Working as " + station(first).name() + ", with " + Words.count(slots, "slot") + ".");
    apply(first, slots);
    Runtime.getRuntime().addShutdownHook(new Thread(this::stop, "tidemark-stop"));
    while (true) {
      Uninterruptibles.sleepUninterruptibly(BETWEEN_GLANCES);
      if (watched.hasChanged()) {
        Reload.of(watched, next -> apply(next, slots), screen);
      }
    }
  }

  private Station station(Configuration configuration) {
    return fleets
        .station(configuration.sharing())
        .orElseThrow(
            () ->
                new InvalidInput(
                    "A worker gets its work from Temporal, and the configuration has no 'engine'.",
                    "Add engine: temporal://HOST:7233/NAMESPACE and store: postgresql://..., or use 'tidemark run' on one machine."));
  }

  private synchronized void apply(Configuration configuration, int slots) {
    Station station = station(configuration);
    if (stopping) {
      return;
    }
    running.values().removeIf(thread -> !thread.isAlive());
    Map<String, Manned> before = new HashMap<>(current);
    current.clear();
    for (Route route : configuration.routes()) {
      try {
        Terms terms = fleets.terms(station, route);
        Manned old = before.get(route.name());
        if (old != null
            && old.equals(new Manned(old.post(), route, configuration.sharing(), terms))) {
          current.put(route.name(), before.remove(route.name()));
        } else {
          current.put(route.name(), man(station, configuration, route, terms, slots));
        }
      } catch (Failure brokenPlugin) {
        screen.error(Words.name(route.name()) + ": ", brokenPlugin);
      }
    }
    before.forEach((name, old) -> old.post().retire(current.containsKey(name)));
  }

  private Manned man(
      Station station, Configuration configuration, Route route, Terms terms, int slots) {
    Bench bench =
        new Bench(
            station,
            route,
            Connectors.of(route, plugins),
            terms.home(),
            states.of(configuration.stateFolder(), configuration.sharing(), route).cache(),
            secrets,
            clock);
    Post post = new Post(station, terms, bench, slots);
    running.put(post, Background.start("post", post));
    return new Manned(post, route, configuration.sharing(), terms);
  }

  private synchronized void stop() {
    stopping = true;
    screen.log("Stopping.");
    current.values().forEach(manned -> manned.post().retire(false));
    Background.await(running.values(), TO_FINISH);
    running.keySet().forEach(Post::giveUp);
    Background.await(running.values(), TO_GIVE_UP);
    screen.log("Stopped.");
  }
}
