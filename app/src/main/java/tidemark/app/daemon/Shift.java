package tidemark.app.daemon;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import tidemark.app.config.Configuration.Route;
import tidemark.app.control.Board;
import tidemark.app.control.Crew;
import tidemark.app.fleet.Allowance;
import tidemark.app.fleet.Foreman;
import tidemark.app.fleet.Station;
import tidemark.app.fleet.WorkerStatus;
import tidemark.app.metrics.PipelineMeters;
import tidemark.app.pipeline.Answer;
import tidemark.app.pipeline.Connectors;
import tidemark.app.pipeline.Fleets;
import tidemark.app.schedule.Agenda;
import tidemark.app.schedule.Alarm;
import tidemark.app.schedule.Timetable;
import tidemark.app.store.Overrides;
import tidemark.app.work.Lanes;
import tidemark.app.work.ThreadWorkers;
import tidemark.core.settings.Wish;
import tidemark.core.sync.Cache;
import tidemark.core.sync.Pipeline;
import tidemark.core.sync.Ports;
import tidemark.core.sync.Watch;
import tidemark.ports.destination.Destination;
import tidemark.ports.failure.Failure;
import tidemark.ports.source.Probe;
import tidemark.ports.source.Source;
import tidemark.ports.work.Workers;

/** A pipeline while its two ends are open. It lists the tables, and lets each do what is due. */
final class Shift implements Crew, AutoCloseable {
  private final Timetable timetable;
  private final List<String> asked;
  private final Journal journal;
  private final Board board;
  private final PipelineMeters meters;
  private final InstantSource clock;
  private final Duration usual;
  private final int width;
  private final Sources.Shared source;
  private final Destination destination;
  private final Lanes lanes;
  private final Fleets fleets;
  private final @Nullable Station station;
  private final @Nullable Foreman foreman;
  private final Watch watch;
  private final Alarm listing;
  private final Map<String, Duty> duties = new ConcurrentSkipListMap<>();
  private Overrides followed;
  private volatile int edits;
  private int editsListed;
  private boolean listingQueued;
  private volatile boolean yielding;
  private volatile boolean savesWork = true;
  private volatile Health health = Health.STARTING;

  /** Connects to neither end yet. With an engine, it fails unless that and the store answer. */
  Shift(Assignment assignment, Cache cache, Journal journal, Board board, Tools tools) {
    Route route = assignment.route();
    this.timetable = route.timetable();
    this.asked = assignment.tables();
    this.journal = journal;
    this.board = board;
    this.meters = board.meters();
    // A command that has just ended may have dropped some.
    board.logbook().refresh();
    followed = board.logbook().overrides();
    this.clock = tools.clock();
    Connectors connectors = Connectors.of(route, tools.plugins());
    usual = connectors.destination().interval();
    width = connectors.width();
    listing = new Alarm(usual);
    fleets = tools.fleets();
    station = fleets.station(assignment.sharing()).orElse(null);
    destination = connectors.destination().open(route.destination());
    source = tools.sources().open(connectors.source(), route.source(), station != null);
    lanes = new Lanes(width, source.slowTurns, this::isHeld);
    meters.pool(width, lanes::busy);
    foreman = station == null ? null : hire(station, route);
    Workers workers = foreman == null ? lanes : foreman.around(lanes, lanes::isAtLongJob);
    Ports ports =
        new Ports(source.source, destination, workers, tools.codec(), cache, journal, clock);
    watch = new Pipeline(route.settings(), ports).watch();
    board.staff(this, usual);
  }

  private Foreman hire(Station place, Route route) {
    Allowance allowance = requireNonNull(source.allowance);
    Board shown = board; // The series outlive this shift, and must not keep it.
    meters.workers(() -> shown.workers().orElse(List.of()));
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

  @Override
  public Optional<List<WorkerStatus>> workers() {
    return Optional.ofNullable(foreman).map(Foreman::workers);
  }

  Health health() {
    return health;
  }

  @Override
  public synchronized void follow() {
    Overrides latest = board.logbook().overrides();
    if (latest.equals(followed)) {
      return;
    }
    if (!latest.ofPipeline().equals(followed.ofPipeline())) {
      listing.set(clock.instant(), clock.instant());
    }
    followed = latest;
    duties.values().forEach(this::instruct);
  }

  /** Takes up edited tables at its next listing, unless it has no work to keep. */
  synchronized boolean takeUp(Route edited) {
    if (health != Health.WORKING || followed.isPaused()) {
      return false;
    }
    if (foreman != null) {
      foreman.follow(fleets.terms(requireNonNull(station), edited));
    }
    watch.follow(edited.settings());
    edits = editsListed + 1;
    listing.set(clock.instant(), clock.instant());
    return true;
  }

  /** Whether it has yet to list the tables since it took up an edit. */
  synchronized boolean isOutdated() {
    return editsListed != edits;
  }

  private void instruct(Duty duty) {
    duty.follow(followed, board.timed(duty.listed()));
  }

  @Override
  public <T> T ask(String table, BiFunction<Watch, Wish, T> question) {
    Wish wish = duty(table).listed();
    return new Errand(lanes, board).run(() -> question.apply(watch, wish));
  }

  @Override
  public <T> T study(String table, boolean alone, BiFunction<Watch, Wish, T> question) {
    Duty duty = duty(table);
    Errand errand = new Errand(lanes, board);
    return errand.runAtLength(
        () -> {
          duty.standBy(alone);
          try {
            errand.awaitWithoutTurn(() -> !alone || duty.isIdle());
            return question.apply(watch, duty.wish());
          } finally {
            duty.standBy(false);
          }
        });
  }

  @Override
  public Source source() {
    return source.source;
  }

  @Override
  public void reset(String table, @Nullable String offset) {
    Duty duty = duty(table);
    Errand errand = new Errand(lanes, board);
    // A request that is refused must not cost the table its work under way.
    errand.run(() -> reset(duty, offset, /* dryRun= */ true));
    errand.await(duty::reserve, "Another request has the table. Try again.");
    try {
      errand.await(
          duty::isIdle,
          "A statement for the table has not returned. Try again once it has, or end it in the database.");
      errand.run(() -> reset(duty, offset, /* dryRun= */ false));
    } finally {
      duty.release();
    }
  }

  private Duty reset(Duty duty, @Nullable String offset, boolean dryRun) {
    watch.reset(duty.wish(), offset, dryRun);
    return duty;
  }

  private Duty duty(String table) {
    Duty duty = duties.get(table);
    if (duty == null) {
      throw board.outOfReach();
    }
    return duty;
  }

  /**
   * Queues whatever is due. While the tables cannot be listed, none of them is tried. A paused
   * pipeline lists them once, and then leaves the source alone.
   */
  synchronized void tick() {
    boolean resting = followed.isPaused() && health != Health.STARTING;
    if (!listingQueued && !resting && (board.takeRunRequest() || listing.rings(clock.instant()))) {
      listingQueued = true;
      lanes.submit(false, this::list);
    }
    if (!listingQueued && health == Health.WORKING) {
      tickDuties();
    }
  }

  private void list() {
    Instant began = clock.instant();
    try {
      int edit = edits;
      List<Wish> roster = watch.list(asked);
      meters.probed(probe());
      listed(roster, edit, began);
    } catch (RuntimeException | Error thrown) {
      meters.probed(null);
      notListed(Failure.of(thrown), began);
    }
  }

  private @Nullable Probe probe() {
    try {
      return source.source.probe();
    } catch (Failure failure) {
      return null; // Each table that needs a probe reports this itself.
    }
  }

  private synchronized void listed(List<Wish> roster, int edit, Instant began) {
    listingQueued = false;
    // After an edit meanwhile, the alarm still rings.
    if (lanes.isClosing() || edit != edits) {
      return;
    }
    Set<String> names = roster.stream().map(Wish::name).collect(toSet());
    duties.forEach(
        (name, duty) -> {
          if (!names.contains(name)) {
            duty.retire();
          }
        });
    for (Wish wish : roster) {
      Duty duty = duties.computeIfAbsent(wish.name(), name -> newDuty(wish));
      // Its options change with an edit, and also when an entry comes to fit it.
      duty.relist(wish);
      instruct(duty);
      if (isOutdated()) {
        duty.retryIfFailing();
      }
    }
    editsListed = edit;
    if (names.isEmpty() && health != Health.WORKING) {
      journal.say(Answer.EVERY_TABLE, "there is no table to replicate yet");
    }
    journal.listed(duties.keySet());
    Instant now = clock.instant();
    listing.set(board.cadence().after(Comparators.min(began, now)), now);
    health = Health.WORKING;
    tickDuties();
  }

  private Duty newDuty(Wish wish) {
    Agenda agenda = new Agenda(timetable, wish.settings(), usual, journal.enrol(wish.name()));
    return new Duty(wish, agenda, watch, lanes, journal, clock, () -> yielding);
  }

  private void tickDuties() {
    duties.forEach(
        (name, duty) -> {
          if (duty.isOver()) {
            duties.remove(name);
            journal.gone(name);
          } else {
            duty.tick();
          }
        });
  }

  private synchronized void notListed(Failure failure, Instant began) {
    if (!lanes.isClosing()) {
      journal.failed(Answer.EVERY_TABLE, failure, listing.backOff(began, clock.instant()));
    }
    listingQueued = false;
    health = Health.FAILING;
  }

  private boolean isHeld(String table) {
    Duty duty = duties.get(table);
    return duty == null || duty.isHeld();
  }

  /** While it is set, no table starts a task or a range. Unlike winding down, it can be undone. */
  void yieldToCommand(boolean waiting) {
    if (yielding && !waiting) {
      journal.say(Answer.EVERY_TABLE, "going on, since the command waits no longer");
    }
    yielding = waiting;
  }

  /** Whether any work has a turn. Work that waits to be tried again has none. */
  boolean isBusy() {
    return lanes.busy() > 0;
  }

  /** Starts nothing more. */
  synchronized void windDown() {
    lanes.close();
  }

  /** Gives up the reads under way. */
  void abandon() {
    lanes.abandon();
    if (foreman != null) {
      foreman.abandon();
    }
  }

  boolean isIdle() {
    return lanes.isIdle();
  }

  /** Saves the progress of idle tables, and closes both ends. */
  @Override
  public void close() {
    board.unstaff();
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
