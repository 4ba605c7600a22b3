package tidemark.app.daemon;

import java.time.Instant;
import java.time.InstantSource;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import tidemark.app.control.Tile;
import tidemark.app.metrics.Expectation;
import tidemark.app.schedule.Agenda;
import tidemark.app.schedule.Agenda.Task;
import tidemark.app.store.Overrides;
import tidemark.app.work.Lanes;
import tidemark.core.reconcile.Depth;
import tidemark.core.report.Outlook;
import tidemark.core.settings.TableOption;
import tidemark.core.settings.TableSettings;
import tidemark.core.settings.Wish;
import tidemark.core.sync.Watch;
import tidemark.ports.failure.Failure;

/**
 * Runs one table's tasks as they fall due, one at a time. A task claims the table only when it gets
 * its turn, so polls go on while a reconciliation waits for one.
 */
final class Duty {
  private static final List<Task> BY_PRIORITY =
      List.of(Task.RECONCILE, Task.LOOK, Task.LOAD, Task.POLL);

  private final Agenda agenda;
  private final Watch watch;
  private final Lanes lanes;
  private final Journal journal;
  private final Tile tile;
  private final Expectation expectation;
  private final InstantSource clock;
  private final BooleanSupplier yielding;
  private final Set<Task> queued = EnumSet.noneOf(Task.class);
  private volatile Wish listed;
  private Wish wish;
  private boolean running;
  private boolean retired;
  private boolean fencedBefore;

  /** Paused or skipped. It still gets one look, so that its mode and offset can be shown. */
  private boolean held;

  private boolean looked;

  /** The running task was told to stop, so its failure is none. */
  private boolean stopped;

  /** The running task is for settings that have since been overridden. */
  private boolean outdated;

  /** The running task was denied a range for a command's sake, so its failure is none. */
  private boolean yielded;

  private boolean reserved;
  private boolean standingBy;

  /**
   * The wish is the file's, until {@link #follow} gives the overrides.
   *
   * @param yielding whether a command waits, so that no task or range is to start
   */
  Duty(
      Wish wish,
      Agenda agenda,
      Watch watch,
      Lanes lanes,
      Journal journal,
      InstantSource clock,
      BooleanSupplier yielding) {
    this.listed = wish;
    this.wish = wish;
    this.agenda = agenda;
    this.watch = watch;
    this.lanes = lanes;
    this.journal = journal;
    this.tile = journal.tile(wish.name());
    this.expectation = tile.meters().expectation();
    this.clock = clock;
    this.yielding = yielding;
  }

  /** The table as the file has it. */
  Wish listed() {
    return listed;
  }

  /** The table as it is in force. */
  synchronized Wish wish() {
    return wish;
  }

  /** Takes up the overrides. Work that they outdate stops at its next batch. */
  synchronized void follow(Overrides overrides, TableSettings times) {
    Wish next = listed.overriddenBy(overrides.of(listed.name()).settings());
    boolean hold = overrides.holds(listed.name());
    tile.askFor(next.get(TableOption.MODE));
    if (!next.equals(wish)) {
      wish = next;
      outdated = running;
      stop();
      startAfresh();
    } else if (hold && !held) {
      stop();
    }
    held = hold;
    Instant now = clock.instant();
    agenda.retime(times, now);
    agenda.wantedAt(now).ifPresent(expectation::dueAt);
  }

  /** Stops its work and starts no more until {@link #release}. False if another has done so. */
  synchronized boolean reserve() {
    if (reserved) {
      return false;
    }
    reserved = true;
    stop();
    return true;
  }

  /** While it is set, no task starts. Unlike a reservation, it lets the running one finish. */
  synchronized void standBy(boolean now) {
    standingBy = now;
  }

  synchronized boolean isIdle() {
    return !running;
  }

  /** Its checkpoint may have been changed meanwhile. */
  synchronized void release() {
    reserved = false;
    outdated = running;
    startAfresh();
  }

  /** Queues whatever is due. */
  synchronized void tick() {
    Instant now = clock.instant();
    if (tile.takeRunRequest()) {
      agenda.ask();
    }
    expectation.quiet(agenda.isHeld(now));
    for (Task task : BY_PRIORITY) {
      if (mayStart(task, now) && queued.add(task)) {
        lanes.submit(task == Task.LOAD || task == Task.RECONCILE, () -> run(task));
      }
    }
  }

  /** Whether it is to start no more ranges. */
  synchronized boolean isHeld() {
    yielded |= yielding.getAsBoolean();
    return retired || stopped || yielded || agenda.isHeld(clock.instant());
  }

  /** The table as the file now has it, which the next {@link #follow} puts in force. */
  synchronized void relist(Wish latest) {
    listed = latest;
    retired = false;
  }

  /** The file was edited, perhaps to mend it. */
  synchronized void retryIfFailing() {
    if (tile.isTroubled() && !running) {
      agenda.restart(clock.instant());
    }
  }

  synchronized void retire() {
    retired = true;
    stop();
  }

  /** Whether it has retired, and its last task has ended. */
  synchronized boolean isOver() {
    return retired && !running && !reserved;
  }

  private void stop() {
    stopped = running;
    journal.stop(listed.name(), stopped);
  }

  private void startAfresh() {
    looked = false;
    tile.forget();
    agenda.restart(clock.instant());
  }

  private boolean mayStart(Task task, Instant now) {
    boolean allowed = (!held || (task == Task.LOOK && !looked)) && !yielding.getAsBoolean();
    return !running && !retired && !reserved && !standingBy && allowed && agenda.isDue(task, now);
  }

  private void run(Task task) {
    Instant began;
    Optional<Depth> depth;
    Wish table;
    synchronized (this) {
      began = clock.instant();
      queued.remove(task);
      if (!mayStart(task, began)) {
        return;
      }
      running = true;
      looked = true;
      table = wish;
      depth = agenda.depth(task);
      agenda.begin(task);
    }
    try {
      done(task, task == Task.LOOK ? watch.look(table) : sync(table, depth), began);
    } catch (RuntimeException | Error thrown) {
      failed(task, Failure.of(thrown), began);
    }
  }

  private Outlook sync(Wish table, Optional<Depth> depth) {
    Watch.Synced synced = watch.sync(table, depth);
    journal.synced(synced.report(), clock.instant());
    return synced.outlook();
  }

  private synchronized void done(Task task, Outlook outlook, Instant began) {
    if (end()) {
      return;
    }
    Instant now = clock.instant();
    fencedBefore &= task == Task.LOOK;
    // Only a sync shows that it works again, and the next on its schedule may be hours away.
    if (task == Task.LOOK && tile.isTroubled() && !agenda.isUnfinished()) {
      agenda.ask();
    }
    agenda.done(task, outlook, began, now);
    tile.stands(outlook, watch.lastBearing(listed.name()).orElse(null));
    agenda.wantedAt(now).ifPresentOrElse(expectation::dueAt, expectation::owing);
    sayIfHeld();
  }

  private synchronized void failed(Task task, Failure failure, Instant began) {
    boolean meant = stopped || yielded || held || retired || lanes.isClosing();
    if (end() || meant || (task == Task.LOAD && sayIfHeld())) {
      return;
    }
    if (failure.kind() == Failure.Kind.FENCED) {
      agenda.forget(clock.instant());
      // Once is a command from another machine. Time after time is a rival.
      if (!fencedBefore) {
        fencedBefore = true;
        journal.say(listed.name(), "changed from elsewhere, going on from its checkpoint");
        return;
      }
    }
    journal.failed(listed.name(), failure, agenda.failed(task, began, clock.instant()));
  }

  /** Ends the running task, and says whether what it found is outdated. */
  private boolean end() {
    boolean was = outdated;
    running = false;
    outdated = false;
    yielded = false;
    stop();
    return was;
  }

  private boolean sayIfHeld() {
    boolean quiet = agenda.isHeld(clock.instant());
    if (quiet && !held) {
      journal.say(listed.name(), "its first load waits until the quiet hours end");
    }
    return quiet;
  }
}
