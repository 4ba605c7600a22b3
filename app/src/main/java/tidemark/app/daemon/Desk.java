package tidemark.app.daemon;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import tidemark.app.control.Board;
import tidemark.app.control.Crew;
import tidemark.app.fleet.WorkerStatus;
import tidemark.core.settings.Wish;
import tidemark.core.sync.Watch;
import tidemark.ports.source.Source;

/**
 * Where the requests of the API and the console reach a shift.
 *
 * @param duties the shift's own map
 * @param follower puts the overrides in force
 */
record Desk(Rig rig, Board board, Map<String, Duty> duties, Runnable follower) implements Crew {
  @Override
  public void follow() {
    follower.run();
  }

  @Override
  public Optional<List<WorkerStatus>> workers() {
    return rig.workers();
  }

  @Override
  public <T> T ask(String table, BiFunction<Watch, Wish, T> question) {
    Wish wish = duty(table).listed();
    return new Errand(rig.lanes, board).run(() -> question.apply(rig.watch, wish));
  }

  @Override
  public <T> T study(String table, boolean alone, BiFunction<Watch, Wish, T> question) {
    Duty duty = duty(table);
    Errand errand = new Errand(rig.lanes, board);
    return errand.runAtLength(
        () -> {
          duty.standBy(alone);
          try {
            errand.awaitWithoutTurn(() -> !alone || duty.isIdle());
            return question.apply(rig.watch, duty.wish());
          } finally {
            duty.standBy(false);
          }
        });
  }

  @Override
  public Source source() {
    return rig.source();
  }

  @Override
  public void reset(String table, @Nullable String offset) {
    Duty duty = duty(table);
    Errand errand = new Errand(rig.lanes, board);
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
    rig.watch.reset(duty.wish(), offset, dryRun);
    return duty;
  }

  private Duty duty(String table) {
    Duty duty = duties.get(table);
    if (duty == null) {
      throw board.outOfReach();
    }
    return duty;
  }
}
