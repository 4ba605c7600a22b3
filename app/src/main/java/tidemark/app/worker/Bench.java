package tidemark.app.worker;

import com.google.common.base.Stopwatch;
import java.time.InstantSource;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import tidemark.app.config.Configuration.Route;
import tidemark.app.fleet.Allowance;
import tidemark.app.fleet.Engine;
import tidemark.app.fleet.Lifeline;
import tidemark.app.fleet.Station;
import tidemark.app.fleet.Task;
import tidemark.app.pipeline.Connectors;
import tidemark.app.secret.Secrets;
import tidemark.app.store.Jobs;
import tidemark.app.terminal.Screen;
import tidemark.app.terminal.Words;
import tidemark.core.sync.Cache;
import tidemark.core.sync.Outpost;
import tidemark.core.sync.Ports;
import tidemark.ports.destination.Destination;
import tidemark.ports.failure.Failure;
import tidemark.ports.source.Source;

/** Does one pipeline's jobs. Each opens both ends for itself, and closes them before it ends. */
final class Bench implements Engine.Handler {
  /** One for the staged rows, and one to read what other workers have committed meanwhile. */
  private static final int DESTINATION_CONNECTIONS = 2;

  private final Station station;
  private final Route route;
  private final Connectors connectors;
  private final String home;
  private final Cache cache;
  private final InstantSource clock;
  private final Outpost outpost;
  private final Set<Lifeline> lines = ConcurrentHashMap.newKeySet();

  Bench(
      Station station,
      Route route,
      Connectors connectors,
      String home,
      Cache cache,
      Secrets secrets,
      InstantSource clock) {
    this.station = station;
    this.route = route;
    this.connectors = connectors;
    this.home = home;
    this.cache = cache;
    this.clock = clock;
    this.outpost = new Outpost(route.settings(), secrets::scrub);
  }

  int busy() {
    return lines.size();
  }

  /** Has each job under way stop at its next batch, so that another worker gets it. */
  void giveUp() {
    lines.forEach(Lifeline::cut);
  }

  @Override
  public boolean work(String id, int attempt, Lifeline line) {
    lines.add(line);
    try {
      Jobs jobs = station.store().jobs();
      Optional<Jobs.Row> row = jobs.begin(id, attempt, station.name());
      // An earlier attempt may have got as far as the store.
      if (row.isEmpty() || row.get().outcome() != null) {
        return true;
      }
      Optional<Task.Outcome> outcome = work(row.get(), line);
      outcome.ifPresent(done -> jobs.finish(id, attempt, station.codec().write(done)));
      return outcome.isPresent();
    } catch (RuntimeException | Error thrown) {
      station
          .screen()
          .about(route.name(), null)
          .error(Words.name(route.name()) + ": a job was given up. ", Failure.of(thrown));
      return false;
    } finally {
      lines.remove(line);
    }
  }

  private Optional<Task.Outcome> work(Jobs.Row row, Lifeline line) {
    Task task = station.codec().read(row.task(), Task.class);
    Screen screen = station.screen().about(route.name(), task.table());
    String lost = row.lostWorker();
    if (lost != null) {
      screen.log(task.label() + ": taking over from " + Words.name(lost));
    }
    Stopwatch watch = Stopwatch.createStarted();
    Hand hand = new Hand(line, station.store().turns(), home);
    String receipt;
    try (Source source =
            connectors.source().open(Allowance.limited(route.source(), connectors.source(), 1));
        Destination destination =
            connectors
                .destination()
                .open(
                    Allowance.limited(
                        route.destination(), connectors.destination(), DESTINATION_CONNECTIONS))) {
      receipt =
          outpost.obey(
              task.order(),
              task.change().settings(),
              lost != null,
              new Ports(source, destination, hand, station.codec(), cache, hand, clock));
    }
    long rows = line.pulse().rows();
    String news =
        "%s: read %s in %s%s"
            .formatted(
                task.label(),
                Words.count(rows, "row"),
                Words.duration(watch.elapsed()),
                hand.hasStopped() ? ", and was stopped" : "");
    if (rows > 0) {
      screen.log(news);
    } else {
      screen.debug(news);
    }
    return hand.hasStopped()
        ? Optional.empty()
        : Optional.of(new Task.Outcome(receipt, line.pulse()));
  }
}
