package tidemark.app.control;

import com.google.common.util.concurrent.MoreExecutors;
import java.time.InstantSource;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import tidemark.app.secret.Secrets;
import tidemark.app.store.Event;
import tidemark.app.store.Verdict;
import tidemark.app.work.Background;
import tidemark.core.settings.Wish;
import tidemark.core.sync.Watch;
import tidemark.ports.failure.Failure;

/**
 * Verifies a pipeline's tables in the background, one at a time, so that loads keep their turns.
 */
final class Inspector {
  private final Executor queue =
      MoreExecutors.newSequentialExecutor(work -> Background.start("verify", work));
  private final Set<String> wanted = ConcurrentHashMap.newKeySet();
  private final Board board;
  private final Secrets secrets;
  private final InstantSource clock;

  Inspector(Board board, Secrets secrets, InstantSource clock) {
    this.board = board;
    this.secrets = secrets;
    this.clock = clock;
  }

  /** Queues the table, unless it is queued already. */
  void ask(String table) {
    Tile tile = board.tile(table);
    wanted.add(table);
    if (tile.inspection().ask()) {
      queue.execute(
          () -> {
            if (wanted.remove(table)) {
              run(table, tile);
            } else {
              tile.inspection().ended(null);
            }
          });
    }
  }

  /**
   * Those that are queued are not run, unless they are asked for again. The one under way ends as
   * usual.
   */
  void dropQueued() {
    wanted.clear();
  }

  private void run(String table, Tile tile) {
    try {
      board.logbook().verified(compare(table, tile));
      tile.inspection().ended(null);
    } catch (Refusal refusal) {
      failed(table, tile, Failure.refused(refusal.getMessage(), ""));
    } catch (RuntimeException | Error thrown) {
      failed(table, tile, Failure.of(thrown));
    }
  }

  /**
   * The polls go on meanwhile, and the comparison leaves out what they write. But a row that one
   * removes outright leaves no trace, and looks missing. So missing rows stand only if none was
   * deleted meanwhile, or if they are found again with the polls held.
   */
  private Verdict compare(String table, Tile tile) {
    BiFunction<Watch, Wish, Verdict> verify =
        (watch, wish) -> Verdict.of(table, watch.verify(wish, tile.inspection()), clock.instant());
    long deleted = tile.totals().deleted();
    Verdict first = board.crew().study(table, /* alone= */ false, verify);
    if (first.missing() == 0) {
      return first;
    }
    BiFunction<Watch, Wish, Verdict> confirm =
        (watch, wish) -> tile.totals().deleted() == deleted ? first : verify.apply(watch, wish);
    return board.crew().study(table, /* alone= */ true, confirm);
  }

  private void failed(String table, Tile tile, Failure failure) {
    String news = "It could not be verified. " + failure.withRemedy();
    board.logbook().add(Event.ofVerify(table, news, clock.instant()));
    tile.inspection().ended(Trouble.of(failure, secrets, clock.instant()));
  }
}
