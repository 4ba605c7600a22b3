package tidemark.app.daemon;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import tidemark.app.config.Configuration.Route;
import tidemark.app.config.Names;
import tidemark.app.control.Board;
import tidemark.app.metrics.PipelineMeters;
import tidemark.app.pipeline.Answer;
import tidemark.app.schedule.Agenda;
import tidemark.app.schedule.Alarm;
import tidemark.app.schedule.Timetable;
import tidemark.app.store.Overrides;
import tidemark.app.work.Lanes;
import tidemark.core.settings.Roster;
import tidemark.core.settings.Wish;
import tidemark.core.sync.Cache;
import tidemark.ports.failure.Failure;

/** A pipeline while its two ends are open. It lists the tables, and lets each do what is due. */
final class Shift implements AutoCloseable {
  private final Timetable timetable;
  private final List<String> asked;
  private final Journal journal;
  private final Board board;
  private final PipelineMeters meters;
  private final InstantSource clock;
  private final Duration usual;
  private final Rig rig;
  private final Lanes lanes;
  private final Alarm listing;
  private final Map<String, Duty> duties = new ConcurrentSkipListMap<>();
  private Overrides followed;
  private volatile int edits;
  private int editsListed;
  private boolean listingQueued;
  private volatile boolean yielding;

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
    rig = new Rig(assignment, cache, journal, board, tools, this::isHeld);
    lanes = rig.lanes;
    usual = rig.usual;
    listing = new Alarm(usual);
    board.staff(new Desk(rig, board, duties, this::follow), usual);
  }

  Health health() {
    return health;
  }

  private synchronized void follow() {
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
    rig.follow(edited);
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
      List<Wish> roster = rig.watch.list(asked);
      meters.probed(rig.probe());
      listed(roster, edit, began);
    } catch (RuntimeException | Error thrown) {
      meters.probed(null);
      notListed(Failure.of(thrown), began);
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
    if (health != Health.WORKING) {
      sayWhatIsAbsent(List.copyOf(names));
    }
    journal.listed(duties.keySet());
    Instant now = clock.instant();
    listing.set(board.cadence().after(Comparators.min(began, now)), now);
    health = Health.WORKING;
    tickDuties();
  }

  private void sayWhatIsAbsent(List<String> names) {
    for (String name : asked) {
      if (Roster.chosen(names, List.of(name)).isEmpty()) {
        journal.say(Answer.EVERY_TABLE, "--table " + Names.quoted(name) + " matches no table yet");
      }
    }
    if (names.isEmpty()) {
      journal.say(Answer.EVERY_TABLE, "there is no table to replicate yet");
    }
  }

  private Duty newDuty(Wish wish) {
    Agenda agenda = new Agenda(timetable, wish.settings(), usual, journal.enrol(wish.name()));
    return new Duty(wish, agenda, rig.watch, lanes, journal, clock, () -> yielding);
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
    rig.abandon();
  }

  boolean isIdle() {
    return lanes.isIdle();
  }

  @Override
  public void close() {
    board.unstaff();
    rig.close();
  }
}
