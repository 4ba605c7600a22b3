package tidemark.app.daemon;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import tidemark.app.control.Board;
import tidemark.app.pipeline.Answer;
import tidemark.app.schedule.Alarm;
import tidemark.app.schedule.Every;
import tidemark.app.state.Baton;
import tidemark.app.state.LastResults;
import tidemark.app.state.PipelineState;
import tidemark.app.terminal.Words;
import tidemark.core.settings.Roster;
import tidemark.core.settings.TableNames;
import tidemark.core.settings.Wish;
import tidemark.ports.failure.Failure;

/**
 * Keeps one pipeline running, one {@link Shift} after another. A shift ends when the assignment
 * changes in more than its tables or a command wants the pipeline, and the next starts afresh from
 * the checkpoints.
 */
final class Keeper implements Runnable {
  private static final Every TICKS = new Every(Duration.ofMillis(100));
  private static final Duration TO_RELIST = Duration.ofSeconds(2);
  private static final Duration TO_COMMIT = Duration.ofSeconds(3);
  private static final Duration TO_ABANDON = Duration.ofSeconds(2);

  private final Board board;
  private final Tools tools;
  private volatile @Nullable Assignment assignment;
  private Assignment kept;
  private volatile Health health = Health.STARTING;

  Keeper(Assignment assignment, Board board, Tools tools) {
    this.assignment = assignment;
    this.kept = assignment;
    this.board = board;
    this.tools = tools;
  }

  /** With null, {@link #run} ends. */
  void assign(@Nullable Assignment next) {
    assignment = next;
  }

  Health health() {
    return health;
  }

  @Override
  public void run() {
    for (Assignment current = assignment; current != null; current = assignment) {
      kept = current;
      keep(current);
    }
  }

  private void keep(Assignment current) {
    PipelineState state =
        tools.states().of(current.stateFolder(), current.sharing(), current.route());
    Journal journal = new Journal(board, tools.screen(), state.results(), tools.clock());
    // Tables that are named have their series even while the source is down.
    TableNames unlisted = new TableNames(List.of(), name -> name);
    List<String> named =
        new Roster(current.route().settings(), unlisted, List.of())
            .wishes().stream().map(Wish::name).toList();
    Roster.chosen(named, current.tables()).forEach(journal::enrol);
    int overridden = board.logbook().overrides().changes().size();
    if (overridden > 0) {
      journal.say(
          Answer.EVERY_TABLE,
          "the file is overridden in "
              + Words.count(overridden, "place")
              + ", which 'tidemark status' lists");
    }
    Alarm retry = new Alarm(Duration.ofMinutes(1));
    boolean aside = false;
    while (isAssigned()) {
      board.follow();
      Instant now = tools.clock().instant();
      Optional<Baton> taken = retry.rings(now) ? state.takeBaton() : Optional.empty();
      if (taken.isPresent()) {
        if (aside) {
          journal.say(Answer.EVERY_TABLE, "going on");
          aside = false;
        }
        try (Baton baton = taken.get();
            Shift shift = new Shift(kept, state.cache(), journal, board, tools)) {
          work(shift, baton, state.results());
        } catch (RuntimeException | Error thrown) {
          health = Health.FAILING;
          journal.failed(Answer.EVERY_TABLE, Failure.of(thrown), retry.backOff(now, now));
        }
      } else {
        if (!aside && retry.rings(now)) {
          journal.say(Answer.EVERY_TABLE, "standing aside for a command or another daemon");
          aside = true;
        }
        awaitTick();
      }
    }
  }

  private void work(Shift shift, Baton baton, LastResults results) {
    boolean wasWanted = false;
    try {
      while (goesOn(shift)) {
        // No load is given up for a command: a frequent `status` would keep it from ever ending.
        // If the command stops waiting for that load, so do the other tables. It may have moved
        // checkpoints, so the shift still ends when it can.
        boolean wanted = baton.isWanted();
        wasWanted |= wanted;
        shift.yieldToCommand(wanted);
        if (wasWanted && !shift.isBusy()) {
          break;
        }
        board.follow();
        if (!wanted) {
          shift.tick();
        }
        baton.tellIfAsked(results::save);
        awaitTick();
        if (shift.health() != Health.STARTING) {
          health = shift.health();
        }
      }
    } finally {
      shift.windDown();
    }
    await(shift::isIdle, TO_COMMIT);
    shift.abandon();
    await(shift::isIdle, TO_ABANDON);
    results.handOver();
  }

  /** Whether the shift has the latest assignment, or could take it up. */
  @SuppressWarnings("ReferenceEquality") // The daemon assigns anew only what has changed.
  private boolean goesOn(Shift shift) {
    Assignment next = assignment;
    if (next != kept && next != null && next.sharesShiftWith(kept) && shift.takeUp(next.route())) {
      // An edit may withhold data, so if the tables cannot be listed soon, the shift ends after
      // all.
      await(
          () -> {
            shift.tick();
            return !shift.isOutdated();
          },
          TO_RELIST);
      kept = shift.isOutdated() ? kept : next;
    }
    return next == kept;
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean isAssigned() {
    return assignment == kept;
  }

  private void await(BooleanSupplier condition, Duration limit) {
    Stopwatch watch = Stopwatch.createStarted();
    while (!condition.getAsBoolean() && watch.elapsed().compareTo(limit) < 0) {
      awaitTick();
    }
  }

  /** Ticks fall on whole seconds, as due times do. */
  private void awaitTick() {
    Instant now = tools.clock().instant();
    Uninterruptibles.sleepUninterruptibly(Duration.between(now, TICKS.after(now)).plusMillis(1));
  }
}
