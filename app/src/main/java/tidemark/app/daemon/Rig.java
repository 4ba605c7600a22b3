package tidemark.app.daemon;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tidemark.app.config.Configuration.Route;
import tidemark.app.control.Board;
import tidemark.app.fleet.Allowance;
import tidemark.app.fleet.Foreman;
import tidemark.app.fleet.Station;
import tidemark.app.fleet.WorkerStatus;
import tidemark.app.pipeline.Answer;
import tidemark.app.pipeline.Connectors;
import tidemark.app.pipeline.Fleets;
import tidemark.app.work.Lanes;
import tidemark.app.work.ThreadWorkers;
import tidemark.core.sync.Cache;
import tidemark.core.sync.Pipeline;
import tidemark.core.sync.Ports;
import tidemark.core.sync.Watch;
import tidemark.ports.destination.Destination;
import tidemark.ports.failure.Failure;
import tidemark.ports.source.Probe;
import tidemark.ports.source.Source;
import tidemark.ports.work.Workers;

/** A shift's two open ends, and the threads or workers that move rows between them. */
final class Rig implements AutoCloseable {
  /** The destination's default interval. */
  final Duration usual;

  final Lanes lanes;
  final Watch watch;
  private final Journal journal;
  private final int width;
  private final Sources.Shared source;
  private final Destination destination;
  private final Fleets fleets;
  private final @Nullable Station station;
  private final @Nullable Foreman foreman;
  private volatile boolean savesWork = true;

  /** The predicate says whether a table is to start no more ranges. */
  Rig(
      Assignment assignment,
      Cache cache,
      Journal journal,
      Board board,
      Tools tools,
      Predicate<String> held) {
    Route route = assignment.route();
    Connectors connectors = Connectors.of(route, tools.plugins());
    this.journal = journal;
    usual = connectors.destination().interval();
    width = connectors.width();
    fleets = tools.fleets();
    station = fleets.station(assignment.sharing()).orElse(null);
    destination = connectors.destination().open(route.destination());
    source = tools.sources().open(connectors.source(), route.source(), station != null);
    lanes = new Lanes(width, source.slowTurns, held);
    board.meters().pool(width, lanes::busy);
    foreman = station == null ? null : hire(station, route, board);
    Workers workers = foreman == null ? lanes : foreman.around(lanes, lanes::isAtLongJob);
    Ports ports =
        new Ports(
            source.source, destination, workers, tools.codec(), cache, journal, tools.clock());
    watch = new Pipeline(route.settings(), ports).watch();
  }

  private Foreman hire(Station place, Route route, Board board) {
    Allowance allowance = requireNonNull(source.allowance);
    // The series outlive this shift, and must not keep it.
    board.meters().workers(() -> board.workers().orElse(List.of()));
    lanes.afterEachJob(allowance::hangUp);
    Foreman hired = null;
    try {
      hired =
          new Foreman(
              place, fleets.terms(place, route), allowance, board.logbook()::overrides, journal);
      hired.clearLeftovers();
      return hired;
    } catch (RuntimeException e) {
      try (Foreman unused = hired;
          source;
          destination) {
        throw e;
      }
    }
  }

  Source source() {
    return source.source;
  }

  Optional<List<WorkerStatus>> workers() {
    return Optional.ofNullable(foreman).map(Foreman::workers);
  }

  @Nullable Probe probe() {
    try {
      return source.source.probe();
    } catch (Failure failure) {
      return null; // Each table that needs a probe reports this itself.
    }
  }

  /** Takes up edited tables. */
  void follow(Route edited) {
    if (foreman != null) {
      foreman.follow(fleets.terms(requireNonNull(station), edited));
    }
    watch.follow(edited.settings());
  }

  /** Gives up the reads under way. */
  void abandon() {
    lanes.abandon();
    if (foreman != null) {
      foreman.abandon();
    }
  }

  /** Saves the progress of idle tables, and closes both ends. */
  @Override
  public void close() {
    try (source;
        destination;
        Foreman unused = foreman) {
      new ThreadWorkers(width).eachTable(watch.saves(), this::save);
    }
  }

  /** Says whether others are worth trying. Without it, the next poll only compares more rows. */
  private boolean save(Runnable save) {
    try {
      if (savesWork) {
        save.run();
      }
    } catch (Failure failure) {
      if (failure.kind() == Failure.Kind.UNREACHABLE || failure.kind() == Failure.Kind.TRANSIENT) {
        savesWork = false;
      }
      journal.say(Answer.EVERY_TABLE, "idle progress was not saved. " + failure.getMessage());
    }
    return savesWork;
  }
}
