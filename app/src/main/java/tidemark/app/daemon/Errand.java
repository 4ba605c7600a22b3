package tidemark.app.daemon;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import tidemark.app.control.Board;
import tidemark.app.control.Refusal;
import tidemark.app.work.Lanes;
import tidemark.ports.failure.Failure;

/**
 * What one request needs of a shift. It takes turns with the polls, so the cap on connections
 * holds. If it gets none in time it is refused, and never runs.
 */
final class Errand {
  private static final Duration PATIENCE = Duration.ofSeconds(20);
  private static final Duration GLANCE = Duration.ofMillis(5);
  private static final Duration LONG_GLANCE = Duration.ofMillis(50);

  private final Lanes lanes;
  private final Board board;
  private final Stopwatch waited = Stopwatch.createStarted();

  Errand(Lanes lanes, Board board) {
    this.lanes = lanes;
    this.board = board;
  }

  <T> T run(Supplier<T> work) {
    return inTurn(false, work);
  }

  /** It takes turns with the loads, for as long as the shift lasts. */
  <T> T runAtLength(Supplier<T> work) {
    try {
      return inTurn(true, work);
    } catch (Failure failure) {
      throw lanes.isClosing() ? board.outOfReach() : failure;
    }
  }

  /** For work that has a turn, which what it waits for may need. */
  void awaitWithoutTurn(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      lanes.pause(LONG_GLANCE);
    }
  }

  private <T> T inTurn(boolean isLong, Supplier<T> work) {
    AtomicBoolean claimed = new AtomicBoolean();
    CompletableFuture<T> result = new CompletableFuture<>();
    try {
      lanes.submit(
          isLong,
          () -> {
            try {
              if (!claimed.getAndSet(true)) {
                result.complete(work.get());
              }
            } catch (RuntimeException | Error thrown) {
              result.completeExceptionally(Failure.of(thrown));
            }
          });
      while (isLong && !claimed.get() && !lanes.isClosing()) {
        Uninterruptibles.sleepUninterruptibly(LONG_GLANCE);
      }
      await(claimed::get, "No connection came free. Try again, or raise max_connections.");
    } catch (RejectedExecutionException closed) {
      throw board.outOfReach();
    } catch (Refusal late) {
      if (!claimed.getAndSet(true)) {
        throw late;
      }
    }
    try {
      return result.join();
    } catch (CompletionException failed) {
      throw Failure.of(requireNonNull(failed.getCause()));
    }
  }

  void await(BooleanSupplier condition, String remedy) {
    while (!condition.getAsBoolean()) {
      if (lanes.isClosing()) {
        throw board.outOfReach();
      }
      if (waited.elapsed().compareTo(PATIENCE) > 0) {
        throw new Refusal(
            Refusal.Kind.UNAVAILABLE,
            "The pipeline "
                + board.name()
                + " was too busy to take this up within "
                + PATIENCE.toSeconds()
                + " seconds.",
            remedy);
      }
      Uninterruptibles.sleepUninterruptibly(GLANCE);
    }
  }
}
